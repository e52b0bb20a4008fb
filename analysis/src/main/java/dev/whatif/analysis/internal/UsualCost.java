package dev.whatif.analysis.internal;

import java.util.Arrays;

/** A point's latest baselines. One that is far longer met a stall that nothing recorded, and would fake a gain. */
final class UsualCost {
  private static final int KEPT = 5;
  private static final int FEWEST = 3;
  private static final double LEAST_EXCESS = 0.2;
  private static final double DEVIATIONS = 4;

  private final double[] times = new double[KEPT];
  private long count;

  /** Takes the next baseline's time, and returns whether it stands out. */
  boolean isExceededBy(double time, Noise noise) {
    int size = (int) Math.min(count, KEPT);
    double limit = Statistics.median(Arrays.copyOf(times, size), size) * (1 + Math.max(LEAST_EXCESS, DEVIATIONS * noise.scale()));
    times[(int) (count++ % KEPT)] = time;
    return size >= FEWEST && time > limit;
  }
}
