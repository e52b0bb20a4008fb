package dev.whatif.analysis.internal;

/**
 * The mean gain at one speedup, before anything is shared along the curve.
 *
 * @param shared the part of {@code variance} that comes from baselines and phases, which other speedups have too
 * @param reach the time removed, as a share of the baseline's
 * @param bound the most that {@code reach} may really be
 */
record Level(double speedup, long count, double gain, double variance, double shared, double reach, double bound) {
  /** From windows that each had a baseline beside them. */
  static Level paired(double speedup, Moments moments, Variance pool) {
    double noise = pool.moderate(moments.noise(), moments.degrees()).value();
    double phases = moments.phaseScatter() / Math.max(1, moments.degrees());
    // Dividing by a noisy baseline inflates a ratio by the baseline's variance, which is half the pair's.
    double gain = 1 - (1 - moments.gain()) / (1 + Math.min(0.1, pool.value()) / 2);
    long count = moments.count();
    return new Level(
        speedup, count, gain, (noise + phases) / count, (noise / 2 + phases) / count, moments.reach(), moments.generousReach());
  }

  /** From whole runs, which share their baselines. Both are measured against the same arbitrary length. */
  static Level pooled(double speedup, Moments moments, Moments baselines, Variance pool) {
    double unit = 1 - baselines.gain();
    double noise = pool.value() / (unit * unit);
    double shared = noise / baselines.count();
    return new Level(speedup, moments.count(), 1 - (1 - moments.gain()) / unit, noise / moments.count() + shared, shared,
        moments.reach() / unit, moments.generousReach() / unit);
  }

  double covariance(Level other) {
    return Math.min(shared, other.shared);
  }
}
