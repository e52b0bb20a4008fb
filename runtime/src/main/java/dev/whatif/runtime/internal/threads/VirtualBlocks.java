package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.speedup.Machine;
import dev.whatif.speedup.ThreadClock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Objects;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * Tells how long one virtual thread was blocked on a monitor, which a platform thread's CPU clock would show. From JDK 24 the
 * thread leaves its carrier then. Before that it keeps the carrier, whose CPU clock stands still.
 */
final class VirtualBlocks {
  /** The costly CPU clock is read no more often. */
  private static final long READING_NANOS = 30_000;
  private static final int FIRST_JDK_TO_UNMOUNT = 24;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  /** Where a virtual thread names its carrier; negative unless that one's clock is both needed and of use. */
  private static final long CARRIER = carrierOffset();

  private long unmountedAt = Long.MIN_VALUE;
  private @Nullable Thread carrier;
  private long readAt;
  private long carrierCpu;

  private VirtualBlocks() {}

  /** Runs on the carrier, before the thread can go on. A thread that loses the race for the monitor unmounts again. */
  static void unmounted(ThreadState thread, ThreadClock clock) {
    if (!hasUnmounted(thread, clock)) {
      of(thread).unmountedAt = System.nanoTime();
    }
  }

  /** Whether the thread has left its carrier for a monitor since its clock was last brought up to date. */
  static boolean hasUnmounted(ThreadState thread, ThreadClock clock) {
    return thread.blocks != null && thread.blocks.unmountedAt >= clock.realTime();
  }

  /** For how long the thread, which has just entered a monitor, was blocked. */
  static long nanosOf(ThreadState thread, ThreadClock clock) {
    VirtualBlocks blocks = thread.blocks;
    if (blocks == null) {
      return 0;
    }
    return hasUnmounted(thread, clock) ? System.nanoTime() - blocks.unmountedAt : blocks.readCarrier();
  }

  /** Call it whenever the thread's clock has been brought up to date. */
  static void restart(ThreadState thread) {
    if (CARRIER >= 0 && WhatifHooks.experimenting != null) {
      of(thread).readCarrier();
    } else {
      thread.blocks = null;
    }
  }

  private static VirtualBlocks of(ThreadState thread) {
    if (thread.blocks == null) {
      thread.blocks = new VirtualBlocks();
    }
    return thread.blocks;
  }

  /** Returns the time since the last reading for which the carrier did not run, if it is the same one. */
  private long readCarrier() {
    Thread current = CARRIER < 0 ? null : (Thread) UnsafeApi.getReference(Thread.currentThread(), CARRIER);
    boolean same = Objects.equals(current, carrier);
    long now = System.nanoTime();
    if (current == null || (same && now - readAt < READING_NANOS)) {
      return 0;
    }
    long cpu = THREADS.getThreadCpuTime(current.getId());
    long idle = same && cpu >= 0 ? now - readAt - (cpu - carrierCpu) : 0;
    carrier = current;
    readAt = now;
    carrierCpu = cpu;
    return Math.max(0, idle);
  }

  private static long carrierOffset() {
    if (Runtime.version().feature() >= FIRST_JDK_TO_UNMOUNT) {
      return -1;
    }
    try {
      long offset =
          UnsafeApi.objectFieldOffset(Class.forName("java.lang.VirtualThread", false, null).getDeclaredField("carrierThread"));
      return THREADS.isThreadCpuTimeSupported() && new JvmMachine().cpuTime() != Machine.NO_CPU_CLOCK ? offset : -1;
    } catch (ReflectiveOperationException noVirtualThreads) {
      return -1;
    }
  }
}
