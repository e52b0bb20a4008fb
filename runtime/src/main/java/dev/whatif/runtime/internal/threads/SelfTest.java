package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.context.WeakTable;
import dev.whatif.runtime.internal.points.Arguments;
import dev.whatif.runtime.internal.points.Continuations;
import dev.whatif.runtime.internal.points.FutureType;
import dev.whatif.runtime.internal.points.Futures;
import dev.whatif.runtime.internal.points.OpenSpans;
import dev.whatif.speedup.SharedClock;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Readies the hooks, and checks that the JDK's waits reach them. */
public final class SelfTest {
  /** Enough calls for the JIT to profile the hooks. */
  private static final int WARM_UP_CALLS = 3_000;
  private static final int NO_SUCH_PROBE = -2;

  private SelfTest() {}

  /** Loads what hooks use. Loading it inside a hook could take a class loader's lock under any lock of the program's. */
  public static void loadClasses() throws ClassNotFoundException {
    ClassLoader loader = SelfTest.class.getClassLoader();
    String speedup = SharedClock.class.getPackageName();
    for (String name : List.of("Ledger", "Visits", "ThreadClock", "Signal", "Trial", "Load", "PauseAllowance")) {
      Class.forName(speedup + '.' + name, true, loader);
    }
    load(List.of(Listener.class, SlowPath.class, Waits.class, WaitSurvey.class, ThreadState.class, Endpoint.class,
        VirtualBlocks.class, PendingCalls.class, WeakTable.class, Futures.class, FutureType.class, Continuations.class,
        Arguments.class, OpenSpans.class));
    String points = OpenSpans.class.getPackageName();
    load(List.of(Class.forName(points + ".SpanIndex", false, loader), Class.forName(points + ".SpanStart", false, loader)));
  }

  static void load(List<Class<?>> hosts) throws ClassNotFoundException {
    for (Class<?> host : hosts) {
      for (Class<?> member : host.getNestMembers()) {
        Class.forName(member.getName(), true, host.getClassLoader());
      }
    }
  }

  /** Throws if a park goes unseen. Call it on an agent thread, before any experiment. */
  public static void run(Listener listener) {
    int before = listener.waitsBegun();
    // Resolves what the hook needs, which a carrier must not be the first to do.
    listener.unmounted(Thread.currentThread());
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    if (listener.waitsBegun() == before) {
      throw new IllegalStateException("the self-test failed: this JVM's LockSupport could not be hooked");
    }
    showJitBothWays(listener);
  }

  /** A branch that the JIT has never seen taken would make it discard the program's code in the first experiment. */
  private static void showJitBothWays(WhatifListener listener) {
    WhatifHooks.armed = NO_SUCH_PROBE;
    WhatifHooks.experimenting = listener;
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      int probe = NO_SUCH_PROBE - (i & 1);
      WhatifHooks.enter(probe);
      WhatifHooks.exit(probe);
      WhatifHooks.suspend(probe);
      WhatifHooks.resume(probe);
      WhatifHooks.sync();
      WhatifHooks.monitorEntered();
      WhatifHooks.synchronizedEntered();
    }
    WhatifHooks.experimenting = null;
    WhatifHooks.armed = 0;
  }
}
