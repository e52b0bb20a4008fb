package dev.whatif.runtime;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.lifecycle.Onlooker;
import dev.whatif.runtime.internal.lifecycle.Session;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** What the agent's entry points call in the private class loader. */
public final class WhatifRuntime {
  private static final int BAD_USAGE = 2;

  private static @Nullable Session session;

  private WhatifRuntime() {}

  /** Starts profiling. Bad options end the JVM before the program has started, as the JVM's own do. */
  @SuppressWarnings("SystemExitOutsideMain")
  public static void start(@Nullable String agentArgument, Instrumentation instrumentation)
      throws ClassNotFoundException, InterruptedException {
    Options options;
    try {
      options = Options.parseAgentArgument(agentArgument);
    } catch (BadInputException e) {
      System.err.println("whatif: " + Failures.describe(e));
      System.exit(BAD_USAGE);
      return;
    }
    begin(options, instrumentation);
  }

  /** Starts profiling a program that is already running. */
  public static void attach(@Nullable String agentArgument, Instrumentation instrumentation)
      throws ClassNotFoundException, InterruptedException {
    try {
      if (session != null && !session.course().state().isOver()) {
        throw new BadInputException("whatif is already profiling this JVM.");
      }
      begin(Options.parseAgentArgument(agentArgument), instrumentation);
    } catch (BadInputException e) {
      System.err.println("whatif: " + Failures.describe(e));
    }
  }

  private static void begin(Options options, Instrumentation instrumentation)
      throws ClassNotFoundException, InterruptedException {
    session = new Session(options, false, instrumentation, new Onlooker() {});
    session.start();
  }
}
