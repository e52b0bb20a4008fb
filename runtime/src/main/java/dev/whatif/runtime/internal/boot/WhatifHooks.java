package dev.whatif.runtime.internal.boot;

import dev.whatif.runtime.internal.jit.DontInline;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Every call that woven code makes. The build moves this package into {@code java.lang}, the one place that each class
 * loader and module can see.
 *
 * <p>Hooks run where the program makes no call, or only a shallow one: while it releases a lock or wakes a thread, and in its
 * {@code finally} blocks. So one that runs out of stack drops its event, and leaves the program to find that out for itself.
 */
public final class WhatifHooks {
  /** I/O operations, for {@link #beforeIo}. */
  public static final int READ = 0;
  public static final int WRITE = 1;
  public static final int SELECT = 2;
  public static final int WAKE_SELECTOR = 3;
  public static final int ACCEPT = 4;
  public static final int CONNECT = 5;
  /** Disks, name servers and child processes, which no thread of this JVM can answer for. */
  public static final int OUTSIDE = 6;

  /** What {@link #spanStart} returns when nothing listens. */
  public static final long NO_SPAN = Long.MIN_VALUE;

  /** Set while the agent is active. */
  public static volatile @Nullable WhatifListener listener;
  /** Set during experiments only, so that locks cost one read between them. */
  public static volatile @Nullable WhatifListener experimenting;
  /** The id of the probe that is switched on, or 0. */
  public static volatile int armed;
  /** Whether a class has code in scope for the method of some name. Set with the listener. */
  public static volatile @Nullable BiPredicate<Class<?>, String> hasCodeInScope;

  private WhatifHooks() {}

  /**
   * Throws the program's {@link StackOverflowError} now, unless the hooks that follow have room. It precedes code that an
   * overflow in a hook would harm although the hook catches it, or that has no room to call a hook.
   */
  public static void requireStack() {
    if (listener != null) {
      largeFrame();
    }
  }

  /** {@code LargeFrame} enlarges this. Compiled code checks for the room by one store, if it has a call that might need it. */
  @DontInline
  private static void largeFrame() {
    if (armed == Integer.MIN_VALUE) {
      syncInExperiment();
    }
  }

  /** Before anything that another thread can see or wait for, such as taking or releasing a lock, and in spin loops. */
  public static void sync() {
    if (experimenting != null) {
      try {
        syncInExperiment();
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void syncInExperiment() {
    WhatifListener to = experimenting;
    if (to != null) {
      to.sync();
    }
  }

  /** After a {@code monitorenter} that had a {@link #sync} before it. */
  public static void monitorEntered() {
    if (experimenting != null) {
      try {
        monitorEnteredInExperiment();
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void monitorEnteredInExperiment() {
    WhatifListener to = experimenting;
    if (to != null) {
      to.monitorEntered();
    }
  }

  /** First in a synchronized method, whose lock is taken before any hook can run. */
  public static void synchronizedEntered() {
    if (experimenting != null) {
      try {
        synchronizedEnteredInExperiment();
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void synchronizedEnteredInExperiment() {
    WhatifListener to = experimenting;
    if (to != null) {
      to.synchronizedEntered();
    }
  }

  /** On a carrier, when this virtual thread has left it and cannot yet go on. */
  public static void unmounted(Thread virtual) {
    WhatifListener to = experimenting;
    if (to != null) {
      try {
        to.unmounted(virtual);
      } catch (VirtualMachineError programsOwn) {
        // Thrown on, it would keep the thread from ever being scheduled again.
        return;
      }
    }
  }

  /** Before a park. Each {@code before} hook must be followed by {@link #afterWait}, also when the wait throws. */
  @DontInline
  public static void beforePark(long timeoutNanos) {
    WhatifListener to = listener;
    if (to != null) {
      try {
        to.beforePark(timeoutNanos);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  /** Before a park with the arguments of {@code Unsafe.park}. */
  public static void beforeUnsafePark(boolean untilEpochMillis, long time) {
    if (untilEpochMillis) {
      beforePark(TimeUnit.MILLISECONDS.toNanos(time - System.currentTimeMillis()));
    } else {
      beforePark(time == 0 ? WhatifListener.FOREVER : time);
    }
  }

  @DontInline
  public static void beforeSleep(long nanos) {
    WhatifListener to = listener;
    if (to != null) {
      try {
        to.beforeSleep(nanos);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  /** Before I/O on a {@code SocketImpl}, a channel or a selector; null for {@link #OUTSIDE}. */
  @DontInline
  public static void beforeIo(@Nullable Object channel, int operation) {
    WhatifListener to = listener;
    if (to != null) {
      try {
        to.beforeIo(channel, operation);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  public static void afterWait() {
    WhatifListener to = listener;
    if (to != null) {
      try {
        to.afterWait();
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  /** Before a thread is unparked or started, and before a monitor is notified. */
  @DontInline
  public static void signal(@Nullable Object waiter) {
    WhatifListener to = listener;
    if (to != null && waiter != null) {
      try {
        to.signal(waiter);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  /** Before {@code Thread.sleep}, with its arguments. */
  public static void beforeSleep(long millis, int nanos) {
    beforeSleep(timeout(millis, nanos));
  }

  /** Before {@code Object.wait}, with its arguments. The wait itself throws if they are bad. */
  @DontInline
  public static void beforeObjectWait(Object monitor, long millis, int nanos) {
    WhatifListener to = listener;
    if (to != null) {
      try {
        // Object.wait rounds up to whole milliseconds.
        long timeout = millis == 0 && nanos == 0 ? WhatifListener.FOREVER : timeout(millis, nanos > 0 ? 1_000_000 : 0);
        to.beforeObjectWait(monitor, timeout);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  private static long timeout(long millis, int nanos) {
    return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), WhatifListener.FOREVER - Integer.MAX_VALUE) + nanos;
  }

  /** The thread is now in the probe's target. Repeating this changes nothing. */
  public static void enter(int probe) {
    if (armed == probe) {
      try {
        enterArmed(probe);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  // Out of line, like all that follows a switch, so that the program's compiled code stays small and is never thrown away.
  @DontInline
  private static void enterArmed(int probe) {
    WhatifListener to = listener;
    if (to != null) {
      to.enter(probe);
    }
  }

  /** What to enter before a call to this receiver: the probe if the call leaves the scope, else an id that is never armed. */
  public static int probeForCall(@Nullable Object receiver, String method, int probe) {
    try {
      return armed == probe ? probeForCallArmed(receiver, method, probe) : -1;
    } catch (StackOverflowError programsOwn) {
      return -1;
    }
  }

  @DontInline
  private static int probeForCallArmed(@Nullable Object receiver, String method, int probe) {
    BiPredicate<Class<?>, String> inScope = hasCodeInScope;
    try {
      return inScope == null || receiver == null || inScope.test(receiver.getClass(), method) ? -1 : probe;
    } catch (RuntimeException | LinkageError | VirtualMachineError notForTheProgram) {
      // The test may look at the disk, which a security manager can forbid.
      return -1;
    }
  }

  /** The thread is not in the probe's target. Repeating this changes nothing. */
  public static void exit(int probe) {
    if (armed == probe) {
      try {
        exitArmed(probe);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void exitArmed(int probe) {
    WhatifListener to = listener;
    if (to != null) {
      to.exit(probe);
    }
  }

  /** First in a method in scope that the target reaches through code out of scope. */
  public static void suspend(int probe) {
    if (armed == probe) {
      try {
        suspendArmed(probe);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void suspendArmed(int probe) {
    WhatifListener to = listener;
    if (to != null) {
      to.suspend(probe);
    }
  }

  /** On every way out of a method that called {@link #suspend}. */
  public static void resume(int probe) {
    if (armed == probe) {
      try {
        resumeArmed(probe);
      } catch (StackOverflowError programsOwn) {
        return;
      }
    }
  }

  @DontInline
  private static void resumeArmed(int probe) {
    WhatifListener to = listener;
    if (to != null) {
      to.resume(probe);
    }
  }

  /** One unit of progress. */
  public static void visit(int point) {
    WhatifListener to = listener;
    if (to != null) {
      to.visit(point);
    }
  }

  public static void visit(String point) {
    WhatifListener to = listener;
    if (to != null) {
      to.visit(point);
    }
  }

  /** First in a method that is a latency point. */
  public static void beginCall() {
    WhatifListener to = listener;
    if (to != null) {
      to.beginCall();
    }
  }

  /** That method returns. */
  public static void endCall(int point) {
    WhatifListener to = listener;
    if (to != null) {
      to.endCall(point);
    }
  }

  /** That method throws. */
  public static void abandonCall() {
    WhatifListener to = listener;
    if (to != null) {
      to.abandonCall();
    }
  }

  /** The BEGIN of a latency point given as {@code BEGIN..END}. */
  public static void open(int point) {
    WhatifListener to = listener;
    if (to != null) {
      to.open(point);
    }
  }

  /** Its END, perhaps on another thread. */
  public static void close(int point) {
    WhatifListener to = listener;
    if (to != null) {
      to.close(point);
    }
  }

  /** The time at which a span of the API begins. */
  public static long spanStart() {
    WhatifListener to = listener;
    return to == null ? NO_SPAN : to.spanStart();
  }

  public static void spanEnd(String point, long start) {
    WhatifListener to = listener;
    if (to != null && start != NO_SPAN) {
      to.spanEnd(point, start);
    }
  }
}
