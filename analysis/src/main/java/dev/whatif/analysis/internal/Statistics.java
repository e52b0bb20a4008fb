package dev.whatif.analysis.internal;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;

/** The few distributions that the estimator needs. */
final class Statistics {
  private static final int MAX_DEGREES = 60;
  /** Filled on demand. A race only repeats the work. */
  private static final float[] QUANTILES = new float[MAX_DEGREES + 1];

  private Statistics() {}

  /** Half the width of a 95% interval. */
  static double margin(double variance, double degrees) {
    int whole = (int) Math.max(1, Math.min(MAX_DEGREES, degrees));
    if (QUANTILES[whole] == 0) {
      QUANTILES[whole] = (float) student(whole).inverseCumulativeProbability(0.975);
    }
    return QUANTILES[whole] * Math.sqrt(variance);
  }

  /** The chance that noise alone exceeds {@code excess}. */
  static double tail(double excess, double variance, double degrees) {
    if (excess <= 0) {
      return 1;
    }
    return student(Math.max(1, Math.min(MAX_DEGREES, degrees))).cumulativeProbability(-excess / Math.sqrt(variance));
  }

  /** The normal density at this distance from the mean. */
  static double density(double distance, double variance) {
    return Math.exp(-distance * distance / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
  }

  /** The median of the first {@code size} values, which it reorders. */
  static double median(double[] values, int size) {
    Arrays.sort(values, 0, size);
    return size == 0 ? 0 : (values[(size - 1) / 2] + values[size / 2]) / 2;
  }

  static double clamp(double value, double low, double high) {
    return Math.max(low, Math.min(high, value));
  }

  private static TDistribution student(double degrees) {
    // Nothing is sampled, and the default generator is slow to seed.
    return new TDistribution(null, degrees, 1e-4);
  }
}
