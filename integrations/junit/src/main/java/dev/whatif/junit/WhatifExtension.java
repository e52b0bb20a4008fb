package dev.whatif.junit;

import dev.whatif.Progress;
import dev.whatif.embedded.EmbeddedAgent;
import dev.whatif.embedded.Workload;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.report.Profile;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Profiles the test's own JVM while it repeats the body. */
final class WhatifExtension implements InvocationInterceptor {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static boolean attached;

  /** A test's checked annotations. */
  private record Plan(String point, List<Setting> settings, List<Claim> claims) {}

  @Override
  public void interceptTestMethod(Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    Plan plan = plan(call);
    // A body that fails at once needs no agent.
    invocation.proceed();
    List<Throwable> failures = new ArrayList<>();
    context.publishDirectory("whatif", folder -> {
      try {
        profile(plan, call, folder);
      } catch (Throwable failure) {
        // JUnit would wrap it, and publish nothing.
        failures.add(failure);
      }
    });
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) throws Throwable {
    interceptTestMethod(invocation, call, context);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    throw new ExtensionConfigurationException("whatif cannot repeat a @TestFactory's tests. Use @Test or @ParameterizedTest.");
  }

  private static Plan plan(ReflectiveInvocationContext<Method> call) {
    Method method = call.getExecutable();
    String point = call.getTargetClass().getSimpleName() + "#" + method.getName();
    try {
      Whatif whatif = AnnotationSupport.findAnnotation(method, Whatif.class)
          .orElseThrow(() -> new BadInputException("@Gains needs @Whatif on the same test."));
      List<Claim> claims = AnnotationSupport.findRepeatableAnnotations(method, Gains.class).stream()
          .map(gains -> Claim.of(gains, point)).toList();
      List<Setting> settings = new ArrayList<>(Workload.settings(String.join(",", whatif.options()), "JUnit"));
      settings.add(new Setting(Option.DURATION, whatif.duration()));
      claims.forEach(claim -> settings.add(new Setting(Option.TARGET, claim.target().text())));
      Options options = Options.of(settings);
      if (!claims.isEmpty() && (options.speedups().isEmpty() || options.verify())) {
        throw new BadInputException("@Gains needs experiments with a speedup above 0, and no verify.");
      }
      return new Plan(point, settings, claims);
    } catch (BadInputException e) {
      throw new ExtensionConfigurationException("whatif: " + e.getMessage());
    }
  }

  private static void profile(Plan plan, ReflectiveInvocationContext<Method> call, Path folder)
      throws IOException, InterruptedException {
    Workload workload = new Workload(folder, plan.point());
    attach();
    EmbeddedAgent.control("start", workload.agentArgument(plan.settings(), call.getTargetClass()));
    String failure;
    try {
      repeat(call, plan.point());
      failure = EmbeddedAgent.control("get", "failure");
    } finally {
      EmbeddedAgent.control("stop");
    }
    Profile profile = workload.analyse();
    System.out.println(workload.describe(profile));
    if (!failure.isBlank()) {
      throw new IllegalStateException("whatif stopped profiling: " + failure);
    }
    List<Double> speedups = Options.of(plan.settings()).speedups();
    List<Executable> checks = plan.claims().stream()
        .<Executable>map(claim -> () -> claim.check(profile.result(), speedups.get(speedups.size() - 1))).toList();
    Assertions.assertAll(checks);
  }

  private static synchronized void attach() throws IOException {
    if (!attached) {
      ByteBuddyAgent.attach(EmbeddedAgent.jar().toFile(), Long.toString(ProcessHandle.current().pid()), "idle");
      attached = true;
    }
  }

  private static void repeat(ReflectiveInvocationContext<Method> call, String point) throws InterruptedException {
    Object test = call.getTarget().orElseThrow();
    Object[] arguments = call.getArguments().toArray();
    while (!EmbeddedAgent.isOver()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      for (long start = System.nanoTime(); System.nanoTime() - start < POLL_NANOS;) {
        ReflectionSupport.invokeMethod(call.getExecutable(), test, arguments);
        Progress.mark(point);
      }
    }
  }
}
