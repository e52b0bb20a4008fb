package dev.whatif.analysis;

/**
 * One entry of an impact curve, in fractions.
 *
 * @param gain the share of time saved per unit of progress, or of latency
 * @param low the lower end of the 95% interval
 * @param high the upper end
 */
public record Gain(double speedup, double gain, double low, double high) {
  /** Half the width of the interval. */
  public double margin() {
    return (high - low) / 2;
  }
}
