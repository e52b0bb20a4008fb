package dev.whatif.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** The entry points of {@code whatif-agent.jar}. Neither throws, since the JVM would abort or print a stack trace. */
public final class Agent {
  private static boolean started;
  /** In the JVM's one private loader: the hook classes and a native library can be loaded only once. */
  private static @Nullable Class<?> runtime;

  private Agent() {}

  /** Starts the runtime before the program, for {@code -javaagent}. */
  public static synchronized void premain(@Nullable String argument, Instrumentation instrumentation) {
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
    call("attach", argument, instrumentation);
  }

  private static void call(String method, @Nullable String argument, Instrumentation instrumentation) {
    try {
      if (runtime == null) {
        runtime = loadRuntime(instrumentation);
      }
      runtime.getMethod(method, String.class, Instrumentation.class).invoke(null, argument, instrumentation);
    } catch (Throwable failure) {
      System.err.println("whatif: cannot start, so the program runs unprofiled: " + reason(failure).replaceAll("\\R", " "));
    }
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
