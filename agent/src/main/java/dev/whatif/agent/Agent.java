package dev.whatif.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** The entry point of {@code -javaagent:whatif-agent.jar}. */
public final class Agent {
  private static boolean started;

  private Agent() {}

  /** Starts the runtime. Never throws, since the JVM would abort. */
  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    if (started) {
      System.err.println("whatif: the agent was given twice; only the first and its options count");
      return;
    }
    started = true;
    try {
      ProtectionDomain domain = Agent.class.getProtectionDomain();
      ClassLoader loader = new PrivateLoader(new File(domain.getCodeSource().getLocation().toURI()), domain);
      loader.loadClass("dev.whatif.runtime.internal.launch.JdkAccess")
          .getMethod("grant", Instrumentation.class)
          .invoke(null, instrumentation);
      loader.loadClass("dev.whatif.runtime.WhatifRuntime")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, argument, instrumentation);
    } catch (Throwable failure) {
      System.err.println("whatif: cannot start, so the program runs unprofiled: " + reason(failure).replaceAll("\\R", " "));
    }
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
