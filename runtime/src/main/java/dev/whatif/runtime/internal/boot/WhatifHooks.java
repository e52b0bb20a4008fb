package dev.whatif.runtime.internal.boot;

import dev.whatif.runtime.internal.jit.DontInline;
import java.io.FileDescriptor;
import java.io.SyncFailedException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Every call that woven code makes. The build moves this package into {@code java.lang}, the one place that each class
 * loader and module can see.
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

  /** Before anything that another thread can see or wait for, such as taking or releasing a lock, and in spin loops. */
  public static void sync() {
    if (experimenting != null) {
      syncInExperiment();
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
      monitorEnteredInExperiment();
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
      synchronizedEnteredInExperiment();
    }
  }

  @DontInline
  private static void synchronizedEnteredInExperiment() {
    WhatifListener to = experimenting;
    if (to != null) {
      to.synchronizedEntered();
    }
  }

  /** Before a park. Each {@code before} hook must be followed by {@link #afterWait}, also when the wait throws. */
  @DontInline
  public static void beforePark(long timeoutNanos) {
    WhatifListener to = listener;
    if (to != null) {
      to.beforePark(timeoutNanos);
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
      to.beforeSleep(nanos);
    }
  }

  /** Before I/O on a {@code SocketImpl}, a channel or a selector; null for {@link #OUTSIDE}. */
  @DontInline
  public static void beforeIo(@Nullable Object channel, int operation) {
    WhatifListener to = listener;
    if (to != null) {
      to.beforeIo(channel, operation);
    }
  }

  @DontInline
  public static void afterWait() {
    WhatifListener to = listener;
    if (to != null) {
      to.afterWait();
    }
  }

  /** Before a thread is unparked or started, and before a monitor is notified. */
  @DontInline
  public static void signal(@Nullable Object waiter) {
    WhatifListener to = listener;
    if (to != null && waiter != null) {
      to.signal(waiter);
    }
  }

  public static void sleep(long millis) throws InterruptedException {
    beforeSleep(TimeUnit.MILLISECONDS.toNanos(millis));
    try {
      Thread.sleep(millis);
    } finally {
      afterWait();
    }
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    beforeSleep(timeout(millis, nanos));
    try {
      Thread.sleep(millis, nanos);
    } finally {
      afterWait();
    }
  }

  public static void waitOn(Object monitor) throws InterruptedException {
    waitOn(monitor, 0);
  }

  /** Each overload words its exceptions differently, so this calls the one that the program did. */
  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    beforeObjectWait(monitor, millis, 0);
    try {
      monitor.wait(millis);
    } finally {
      afterWait();
    }
  }

  @SuppressWarnings("WaitNotInLoop")
  public static void waitOn(Object monitor, long millis, int nanos) throws InterruptedException {
    beforeObjectWait(monitor, millis, nanos);
    try {
      monitor.wait(millis, nanos);
    } finally {
      afterWait();
    }
  }

  private static void beforeObjectWait(Object monitor, long millis, int nanos) {
    WhatifListener to = listener;
    if (to != null) {
      // Object.wait rounds up to whole milliseconds.
      long timeout = millis == 0 && nanos == 0 ? WhatifListener.FOREVER : timeout(millis, nanos > 0 ? 1_000_000 : 0);
      to.beforeObjectWait(monitor, timeout);
    }
  }

  /** Stands in for {@link FileDescriptor#sync}, which is native on JDK 17. */
  public static void syncFile(FileDescriptor file) throws SyncFailedException {
    beforeIo(null, OUTSIDE);
    try {
      file.sync();
    } finally {
      afterWait();
    }
  }

  private static long timeout(long millis, int nanos) {
    return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), WhatifListener.FOREVER - Integer.MAX_VALUE) + nanos;
  }

  /** The thread is now in the probe's target. Repeating this changes nothing. */
  public static void enter(int probe) {
    if (armed == probe) {
      enterArmed(probe);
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
    return armed == probe ? probeForCallArmed(receiver, method, probe) : -1;
  }

  @DontInline
  private static int probeForCallArmed(@Nullable Object receiver, String method, int probe) {
    BiPredicate<Class<?>, String> inScope = hasCodeInScope;
    return inScope == null || receiver == null || inScope.test(receiver.getClass(), method) ? -1 : probe;
  }

  /** The thread is not in the probe's target. Repeating this changes nothing. */
  public static void exit(int probe) {
    if (armed == probe) {
      exitArmed(probe);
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
      suspendArmed(probe);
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
      resumeArmed(probe);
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
