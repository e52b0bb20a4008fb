package dev.whatif.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** The entry points of {@code whatif-agent.jar}. Those that the JVM calls never throw, since it would abort. */
public final class Agent {
  private static final int OLDEST_JDK = 17;

  private static boolean started;
  /** In the JVM's one private loader: the hook classes and a native library can be loaded only once. */
  private static @Nullable Class<?> runtime;
  private static volatile @Nullable Instrumentation jvm;

  private Agent() {}

  /** Starts the runtime before the program, for {@code -javaagent}. */
  public static synchronized void premain(@Nullable String argument, Instrumentation instrumentation) {
    if (isJvmTooOld()) {
      return;
    }
    if (Inheritance.isIn(argument)) {
      argument = Inheritance.options(argument);
      if (argument == null) {
        return;
      }
    }
    if (started) {
      System.err.println("whatif: the agent was given twice; only the first and its options count");
      return;
    }
    started = true;
    call("start", argument, instrumentation);
  }

  /** Starts the runtime in a program that is already running. */
  public static synchronized void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    if (!isJvmTooOld()) {
      call("attach", argument, instrumentation);
    }
  }

  /** This module is compiled for Java 9, the first that can inherit the agent, so that an older JVM gets this far. */
  private static boolean isJvmTooOld() {
    int version = Runtime.version().version().get(0);
    if (version < OLDEST_JDK) {
      System.err.println("whatif: this JVM is Java " + version + " and runs unprofiled; whatif needs " + OLDEST_JDK
          + " or later");
    }
    return version < OLDEST_JDK;
  }

  /**
   * Does for code in this JVM what {@code whatif control} does, as in {@code control("set", "paused=true")}.
   *
   * @throws IllegalStateException with a message for the user, if the agent refuses
   */
  public static String control(String... words) {
    Instrumentation instrumentation = jvm;
    if (instrumentation == null) {
      throw new IllegalStateException("whatif's agent is not loaded in this JVM.");
    }
    try {
      return (String) runtime(instrumentation).getMethod("control", String[].class, Instrumentation.class)
          .invoke(null, words, instrumentation);
    } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
      throw new IllegalStateException(e.getCause() == null ? e.toString() : e.getCause().getMessage(), e);
    }
  }

  private static void call(String method, @Nullable String argument, Instrumentation instrumentation) {
    try {
      runtime(instrumentation).getMethod(method, String.class, Instrumentation.class).invoke(null, argument, instrumentation);
    } catch (Throwable failure) {
      System.err.println("whatif: cannot start, so the program runs unprofiled: " + reason(failure).replaceAll("\\R", " "));
    }
  }

  /** The runtime's entry point, and with it the private loader, for a plug-in that carries the agent in its own jar. */
  public static synchronized Class<?> runtime(Instrumentation instrumentation)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    if (runtime == null) {
      runtime = loadRuntime(instrumentation);
      jvm = instrumentation;
    }
    return runtime;
  }

  private static Class<?> loadRuntime(Instrumentation instrumentation)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    ProtectionDomain domain = Agent.class.getProtectionDomain();
    ClassLoader loader = new PrivateLoader(new File(domain.getCodeSource().getLocation().toURI()), domain);
    loader.loadClass("dev.whatif.runtime.internal.launch.JdkAccess")
        .getMethod("grant", Instrumentation.class)
        .invoke(null, instrumentation);
    return loader.loadClass("dev.whatif.runtime.WhatifRuntime");
  }

  private static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null && (failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError)) {
      return reason(cause);
    }
    String message = failure.getMessage();
    return failure instanceof IllegalStateException && message != null ? message : failure.toString();
  }
}
