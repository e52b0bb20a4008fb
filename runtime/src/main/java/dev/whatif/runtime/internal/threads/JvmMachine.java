package dev.whatif.runtime.internal.threads;

import dev.whatif.speedup.CpuClocks;
import dev.whatif.speedup.Machine;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.agrona.UnsafeApi;

/** Real clocks, and pauses that leave a thread's park permit and interrupt status as they were. */
public final class JvmMachine implements Machine {
  /** How much later than asked the system usually ends a timed wait. */
  private static final long TIMER_SLACK_NANOS = 100_000;

  private final LongSupplier cpuClock;
  private final long interruptStatus = interruptStatusOffset();

  public JvmMachine() {
    this(systemCpuClock());
  }

  JvmMachine(LongSupplier cpuClock) {
    this.cpuClock = CpuClocks.isFine(cpuClock) ? cpuClock : () -> NO_CPU_CLOCK;
  }

  private static LongSupplier systemCpuClock() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return threads.isCurrentThreadCpuTimeSupported() ? threads::getCurrentThreadCpuTime : () -> NO_CPU_CLOCK;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public long cpuTime() {
    return cpuClock.getAsLong();
  }

  @Override
  public void spin(long nanos) {
    Thread.onSpinWait();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // No other way gives the core away for less than a millisecond without the permit.
  public void rest(long nanos, boolean mayPark) {
    long early = nanos - TIMER_SLACK_NANOS;
    if (mayPark) {
      LockSupport.parkNanos(early);
    } else if (early >= TimeUnit.MILLISECONDS.toNanos(1)
        && !UnsafeApi.getBooleanVolatile(Thread.currentThread(), interruptStatus)) {
      try {
        Thread.sleep(TimeUnit.NANOSECONDS.toMillis(early));
      } catch (InterruptedException e) {
        restoreInterrupt(Thread.currentThread());
      }
    } else if (early > 0) {
      Thread.yield();
    }
  }

  /** The program may override {@code interrupt} and {@code isInterrupted}, but not those of a virtual thread. */
  private void restoreInterrupt(Thread thread) {
    if (VirtualThreads.isVirtual(thread)) {
      thread.interrupt();
    } else {
      UnsafeApi.putBooleanVolatile(thread, interruptStatus, true);
    }
  }

  private static long interruptStatusOffset() {
    try {
      return UnsafeApi.objectFieldOffset(Thread.class.getDeclaredField("interrupted"));
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("cannot find a thread's interrupt status", e);
    }
  }
}
