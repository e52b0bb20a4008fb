package dev.whatif.analysis.internal;

/** Sums over observations of a gain and its reach: the time removed, as a share of the baseline's. */
final class Moments {
  /** Barring queues and heavy contention, a gain lies between these multiples of its reach. */
  static final double LOWEST_YIELD = -2;
  static final double HIGHEST_YIELD = 1.25;

  private long count;
  private long active;
  private double gains;
  private double reaches;
  private double gainSquares;
  private double reachSquares;
  private double products;
  private double trimmedSquares;

  void add(double gain, double reach) {
    count++;
    active += reach > 0 ? 1 : 0;
    gains += gain;
    reaches += reach;
    gainSquares += gain * gain;
    reachSquares += reach * reach;
    products += gain * reach;
  }

  /**
   * An outlier was narrowly left out of the mean. It counts towards the scatter as if it lay at the limit that it crossed, since
   * the survivors alone look more alike than the next sample's would.
   */
  void trim(double limit) {
    trimmedSquares += limit * limit;
  }

  Moments copy() {
    Moments copy = new Moments();
    copy.count = count;
    copy.active = active;
    copy.gains = gains;
    copy.reaches = reaches;
    copy.gainSquares = gainSquares;
    copy.reachSquares = reachSquares;
    copy.products = products;
    copy.trimmedSquares = trimmedSquares;
    return copy;
  }

  long count() {
    return count;
  }

  /** The share of the observations in which the target ran. */
  double activeShare() {
    return (double) active / count;
  }

  double degrees() {
    return Math.max(0, count - 1.0);
  }

  double gain() {
    return gains / count;
  }

  double reach() {
    return reaches / count;
  }

  /** The mean reach, at the upper end of its own uncertainty. */
  double generousReach() {
    return reach() + 2 * Math.sqrt(reachScatter() / Math.max(1, degrees()) / count);
  }

  /** The gains' sum of squares about their mean. */
  double scatter() {
    return count == 0 ? 0 : Math.max(0, gainSquares - gains * gain()) + trimmedSquares;
  }

  /** The part of the scatter that differences in reach, which phases cause, do not explain. */
  double noise() {
    if (reaches <= 0) {
      return scatter();
    }
    double slope = Statistics.clamp(gains / reaches, LOWEST_YIELD, HIGHEST_YIELD);
    return Statistics.clamp(scatter() - 2 * slope * (products - gains * reach()) + slope * slope * reachScatter(), 0, scatter());
  }

  private double reachScatter() {
    return Math.max(0, reachSquares - reaches * reach());
  }
}
