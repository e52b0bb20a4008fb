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

  /** Takes the next baseline, and returns it, as disturbed if it stands out. */
  Cost judge(Cost baseline, Noise noise) {
    int size = (int) Math.min(count, KEPT);
    double limit = Statistics.median(Arrays.copyOf(times, size), size) * (1 + Math.max(LEAST_EXCESS, DEVIATIONS * noise.scale()));
    times[(int) (count++ % KEPT)] = baseline.time();
    return size >= FEWEST && baseline.time() > limit ? baseline.asDisturbed() : baseline;
  }
}
