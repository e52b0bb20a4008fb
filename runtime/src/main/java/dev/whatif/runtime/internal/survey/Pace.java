package dev.whatif.runtime.internal.survey;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Spaces the timer's ticks so that they take a bounded share of the time, whatever one costs. */
final class Pace {
  static final long MIN_INTERVAL_NANOS = 2_000_000;
  static final int INTERVAL_PER_COST = 50;
  /** Most of a tick's elapsed time is spent waiting for a core while the program runs on; some is the safepoint. */
  static final int ELAPSED_PER_COST = 10;

  private final SplittableRandom random = new SplittableRandom(1);
  private final long[] recentCosts = new long[5];
  private int next;

  /** The time to wait after a tick that took this much CPU time and this much elapsed time. */
  long after(long cpuNanos, long elapsedNanos) {
    recentCosts[next] = Math.max(cpuNanos, elapsedNanos / ELAPSED_PER_COST);
    next = (next + 1) % recentCosts.length;
    // The median, so that a tick which met a garbage collection does not silence the rest of the stretch.
    long[] sorted = recentCosts.clone();
    Arrays.sort(sorted);
    long interval = Math.max(MIN_INTERVAL_NANOS, sorted[sorted.length / 2] * INTERVAL_PER_COST);
    // Jitter keeps the ticks out of step with a periodic program.
    return interval / 2 + random.nextLong(interval);
  }
}
