package dev.whatif.runtime.internal.survey;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Spaces the timer's ticks so that they take a bounded share of the time, whatever one costs. */
final class Pace {
  static final long MIN_INTERVAL_NANOS = 2_000_000;
  /** A tick costs the program two or three times the sampler's own CPU time, since the JVM's thread takes the stacks. */
  static final int INTERVAL_PER_COST = 150;
  /** The first ticks come faster, because no experiment can start without candidates. */
  static final int EARLY_TICKS = 200;
  static final int EARLY_INTERVAL_PER_COST = 50;
  /** Most of a tick's elapsed time is spent waiting for a core while the program runs on; some is the safepoint. */
  static final int ELAPSED_PER_COST = 10;

  private final SplittableRandom random = new SplittableRandom(1);
  private final long[] recentCosts = new long[5];
  private long ticks;

  /** The time to wait after a tick that took this much CPU time and this much elapsed time. */
  long after(long cpuNanos, long elapsedNanos) {
    recentCosts[(int) (ticks++ % recentCosts.length)] = Math.max(cpuNanos, elapsedNanos / ELAPSED_PER_COST);
    // The median, so that a tick which met a garbage collection does not silence the rest of the stretch.
    long[] sorted = recentCosts.clone();
    Arrays.sort(sorted);
    int factor = ticks <= EARLY_TICKS ? EARLY_INTERVAL_PER_COST : INTERVAL_PER_COST;
    long interval = Math.max(MIN_INTERVAL_NANOS, sorted[sorted.length / 2] * factor);
    // Jitter keeps the ticks out of step with a periodic program.
    return interval / 2 + random.nextLong(interval);
  }
}
