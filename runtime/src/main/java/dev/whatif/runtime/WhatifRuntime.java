package dev.whatif.runtime;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.lifecycle.Session;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** What the premain calls in the private class loader. */
public final class WhatifRuntime {
  private static final int BAD_USAGE = 2;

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
    new Session(options, instrumentation).start();
  }
}
