package dev.whatif.analysis.internal;

/** The variance of one observation, with the degrees of freedom behind it. */
record Variance(double value, double degrees) {
  /** Stands in until anything has been measured twice. */
  static final Variance UNKNOWN = new Variance(0.05 * 0.05, 1);
  /** The most that a wider pool counts for beside a narrower one's own data. */
  private static final double PRIOR_DEGREES = 6;
  private static final double SMALLEST = 1e-8;

  /** The variance of a part of this pool: its own sum of squares, moderated by the rest. */
  Variance moderate(double squares, double ownDegrees) {
    double prior = Statistics.clamp(degrees - ownDegrees, 0.5, PRIOR_DEGREES);
    return new Variance(Math.max(SMALLEST, (prior * value + squares) / (prior + ownDegrees)), prior + ownDegrees);
  }

  boolean isCloseTo(Variance other) {
    return Math.abs(value - other.value) <= 0.1 * value && Math.abs(degrees - other.degrees) <= 0.2 * degrees;
  }
}
