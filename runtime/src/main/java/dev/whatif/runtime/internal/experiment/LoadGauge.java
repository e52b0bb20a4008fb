package dev.whatif.runtime.internal.experiment;

import dev.whatif.speedup.Load;
import dev.whatif.speedup.SharedClock;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells how scarce CPU time is. It is fed only stretches without delays, since pauses use the CPU too. */
final class LoadGauge {
  private static final double CROWDED_USE = 0.93;
  /** Threads waiting for each core, on average. */
  private static final double CROWDED_QUEUE = 0.5;
  /** The share of the cores that other processes use, and the threads that wait for one, from which on they matter. */
  private static final double OTHERS_USE = 0.4;
  private static final double OTHERS_QUEUE = 0.25;
  /** The process's CPU clock ticks in hundredths of a second, so a verdict needs about this much time. */
  private static final double MEMORY_NANOS = Ticker.SECOND;
  private static final long THROTTLE_MEMORY_NANOS = 2 * Ticker.SECOND;

  private final JvmMeters meters;
  private final Ticker ticker;
  private final SharedClock clock;
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final @Nullable Object container;
  private final Method throttleCount;
  private final long quotaPeriod;

  private double cpuNanos;
  private double coreWaitNanos;
  private boolean outcompeted;
  private double wallNanos;
  private long stretches;
  private long outcompetedStretches;
  private long startCoreWait;
  private long startCpu;
  private long startTime;
  private long throttles;
  private long throttledUntil;

  LoadGauge(Bench bench) {
    meters = bench.meters();
    ticker = bench.ticker();
    clock = bench.clock();
    try {
      Class<?> metrics = Class.forName("jdk.internal.platform.Metrics");
      Object found = metrics.getMethod("systemMetrics").invoke(null);
      boolean limited = found != null && (long) metrics.getMethod("getCpuQuota").invoke(found) > 0;
      container = limited ? found : null;
      throttleCount = metrics.getMethod("getCpuNumThrottled");
      quotaPeriod = limited ? TimeUnit.MICROSECONDS.toNanos((long) metrics.getMethod("getCpuPeriod").invoke(found)) : 0;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read the container's CPU limit", e);
    }
    throttles = readThrottles();
  }

  static Load of(double busyCores, int cores) {
    return busyCores >= CROWDED_USE * cores ? Load.CROWDED : Load.SPARE;
  }

  void beginStretch() {
    startCpu = meters.cpuNanos() - meters.jitNanos();
    startCoreWait = clock.coreWaitNanos();
    startTime = ticker.now();
  }

  void endStretch() {
    long elapsed = ticker.now() - startTime;
    double kept = Math.exp(-elapsed / MEMORY_NANOS);
    cpuNanos = kept * cpuNanos + (meters.cpuNanos() - meters.jitNanos() - startCpu);
    coreWaitNanos = kept * coreWaitNanos + (clock.coreWaitNanos() - startCoreWait);
    wallNanos = kept * wallNanos + elapsed;
    outcompeted = coreWaitNanos > OTHERS_QUEUE * wallNanos && meters.othersCores() > OTHERS_USE * cores;
    stretches++;
    outcompetedStretches += outcompeted ? 1 : 0;
    long before = throttles;
    throttles = readThrottles();
    if (throttles > before) {
      throttledUntil = ticker.now() + THROTTLE_MEMORY_NANOS;
    }
  }

  Load load() {
    if (period() > 0 || isOutcompeted()) {
      return Load.THROTTLED;
    }
    return coresHaveQueues() ? Load.CROWDED : of(cpuNanos / Math.max(1, wallNanos), cores);
  }

  /** Whether other processes, which cannot be paused, keep the program waiting for the cores. */
  boolean isOutcompeted() {
    return outcompeted;
  }

  /** Whether that was so for most of the time. */
  boolean wasOutcompeted() {
    return 2 * outcompetedStretches > stretches;
  }

  /** Whether threads take turns at the cores, as opposed to just filling them. */
  boolean coresHaveQueues() {
    return coreWaitNanos > CROWDED_QUEUE * cores * wallNanos;
  }

  /** The period of a CPU quota that is stopping the program, or 0. Progress then comes in bursts of that rhythm. */
  long period() {
    return ticker.now() < throttledUntil ? quotaPeriod : 0;
  }

  private long readThrottles() {
    try {
      return container == null ? 0 : (long) throttleCount.invoke(container);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read the container's CPU limit", e);
    }
  }
}
