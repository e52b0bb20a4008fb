package dev.whatif.analysis.internal;

import java.util.Arrays;

/** The usual size of one observation's error at a progress point, judged so that wild ones do not count. */
final class Noise {
  /** The median distance between two standard normal values. */
  private static final double MEDIAN_STEP = 0.954;
  private static final double UNKNOWN = 0.05;

  private final double[] steps = new double[256];
  private long count;
  private long refreshAt;
  private double scale = UNKNOWN;

  /** Takes the difference between two successive observations of the same thing. */
  void add(double step) {
    steps[(int) (count++ % steps.length)] = Math.abs(step);
  }

  /** A standard deviation. */
  double scale() {
    if (count > refreshAt) {
      refreshAt = count + Math.min(1024, count / 16);
      int size = (int) Math.min(count, steps.length);
      scale = Statistics.median(Arrays.copyOf(steps, size), size) / MEDIAN_STEP;
    }
    return scale;
  }
}
