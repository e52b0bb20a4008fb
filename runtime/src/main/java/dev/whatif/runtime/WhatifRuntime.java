package dev.whatif.runtime;

import dev.whatif.live.Status;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.control.ControlThread;
import dev.whatif.runtime.internal.control.Registry;
import dev.whatif.runtime.internal.control.Supervisor;
import dev.whatif.runtime.internal.lifecycle.Failures;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent's entry points call in the private class loader. */
public final class WhatifRuntime {
  private static final int BAD_USAGE = 2;
  /** The argument that only loads the agent, for {@link #control} to start. */
  private static final String IDLE = "idle";

  private static volatile @Nullable Supervisor latest;
  private static @Nullable ControlThread thread;

  private WhatifRuntime() {}

  /** Starts profiling. Bad options end the JVM before the program has started, as the JVM's own do. */
  @SuppressWarnings("SystemExitOutsideMain")
  public static void start(@Nullable String agentArgument, Instrumentation instrumentation) throws InterruptedException {
    try {
      if (!IDLE.equals(agentArgument)) {
        begin(instrumentation, false, Options.parseAgentArgument(agentArgument), 0);
      }
    } catch (BadInputException e) {
      System.err.println("whatif: " + Failures.describe(e));
      System.exit(BAD_USAGE);
    }
  }

  /** Starts profiling a program that is already running. {@code whatif attach} sends its options later, as a request. */
  public static void attach(@Nullable String agentArgument, Instrumentation instrumentation) throws InterruptedException {
    try {
      if (agentArgument != null && agentArgument.startsWith(Status.OWNER_ARGUMENT)) {
        begin(instrumentation, true, null, Long.parseLong(agentArgument.substring(Status.OWNER_ARGUMENT.length())));
      } else if (!IDLE.equals(agentArgument)) {
        begin(instrumentation, true, Options.parseAgentArgument(agentArgument), 0);
      }
    } catch (BadInputException e) {
      System.err.println("whatif: " + Failures.describe(e));
    }
  }

  /** Carries out a request from code in this JVM. */
  public static String control(String[] words, Instrumentation instrumentation) throws InterruptedException {
    if (words.length == 2 && words[0].equals("start")) {
      begin(instrumentation, true, Options.parseAgentArgument(words[1]), 0);
      return "";
    }
    Supervisor supervisor = latest;
    if (supervisor == null) {
      throw new BadInputException("whatif has not started in this JVM.");
    }
    return new Registry(supervisor).execute(List.of(words));
  }

  private static synchronized void begin(Instrumentation instrumentation, boolean attached, @Nullable Options options, long owner)
      throws InterruptedException {
    Supervisor before = latest;
    if ((before != null && !before.state().isOver()) || WhatifHooks.listener != null) {
      throw new BadInputException("whatif is already profiling this JVM.");
    }
    if (thread != null) {
      thread.awaitEnd();
    }
    Supervisor supervisor = new Supervisor(instrumentation, attached);
    if (options != null) {
      supervisor.start(options);
    }
    thread = new ControlThread(supervisor, owner);
    thread.start();
    latest = supervisor;
  }
}
