package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import java.util.ArrayList;
import java.util.List;

/**
 * One target's curve as measured, before the placebo and the collector have their say.
 *
 * @param levels what the curve was fitted to, entry for entry
 * @param chanceOfRise how likely noise alone is to look this much like a gain
 * @param chanceOfFall likewise, for a loss or a fall along the curve
 */
record Fit(List<Level> levels, List<Gain> curve, long experiments, double chanceOfRise, double chanceOfFall) {
  /** The chance of noise below which the data overrule the bounds that theory sets. */
  private static final double CLEARLY = 1e-4;
  private static final double PRIOR_OF_NOTHING = 0.4;
  private static final double PRIOR_OF_LOSS = 0.04;
  private static final int STEPS = 24;

  /** Only speedups with at least {@code fewest} observations count towards a rise or a fall. */
  static Fit of(List<Level> levels, double degrees, int fewest) {
    List<Gain> curve = new ArrayList<>();
    long experiments = 0;
    double rise = 1;
    double fall = 1;
    List<Level> smoothed = Smoother.smooth(levels);
    Level last = smoothed.get(smoothed.size() - 1);
    boolean bounded = smoothed.stream().noneMatch(level -> rejectsBounds(level, degrees));
    double bounds = bounded ? 0 : Double.POSITIVE_INFINITY;
    for (Level level : smoothed) {
      double lowest = Moments.LOWEST_YIELD * level.bound() - bounds;
      double highest = Math.min(1, Moments.HIGHEST_YIELD * level.bound() + bounds);
      double centre = Statistics.clamp(level.gain(), lowest, highest);
      double allowance = allowance(centre);
      double margin = Math.hypot(Statistics.margin(level.variance(), degrees), allowance);
      double low = Math.max(centre - margin, lowest - allowance);
      // A small loss may be only what the pauses cost.
      double high = Math.min(centre + margin + Statistics.clamp(-centre, 0, slack(level)), Math.min(1, highest + allowance));
      double gain = bounded ? expectedGain(centre, level.variance(), lowest, highest) : centre;
      curve.add(new Gain(level.speedup(), Statistics.clamp(gain, low, high), low, high));
      experiments = Math.max(experiments, level.count());
      if (level.count() >= fewest) {
        // An error in accounting for the delay grows with the delay, even where there is no gain.
        double excess = centre - Math.max(allowance, allowance(Math.min(1, level.reach())));
        double drop = last.count() >= fewest ? level.gain() - last.gain() - slack(last) - allowance : 0;
        rise = Math.min(rise, Statistics.tail(excess, level.variance(), degrees));
        fall = Math.min(fall, Statistics.tail(-centre - slack(level), level.variance(), degrees));
        fall = Math.min(fall, Statistics.tail(drop, level.variance() + last.variance(), degrees));
      }
    }
    return new Fit(levels, List.copyOf(curve), experiments, rise, fall);
  }

  double largestReach() {
    double largest = 0;
    for (Level level : levels) {
      largest = Math.max(largest, level.reach());
    }
    return largest;
  }

  /** The error of the method itself, which no number of experiments removes. */
  static double allowance(double gain) {
    return 0.003 + 0.03 * Math.abs(gain);
  }

  /** Pauses cost a little more than they should, and that is not contention. */
  private static double slack(Level level) {
    return 0.01 + 0.03 * Math.min(1, level.reach());
  }

  private static boolean rejectsBounds(Level level, double degrees) {
    double beyond =
        Math.max(level.gain() - Moments.HIGHEST_YIELD * level.bound(), Moments.LOWEST_YIELD * level.bound() - level.gain());
    return level.count() >= 3 && Statistics.tail(beyond, level.variance(), degrees) < CLEARLY;
  }

  /** The posterior mean, given that much code gains nothing, little loses, and the rest gains anything up to its bound. */
  private static double expectedGain(double measured, double variance, double lowest, double highest) {
    if (highest <= 0) {
      return 0;
    }
    double span = 5 * Math.sqrt(variance);
    double from = Math.max(lowest, measured - span);
    double step = (Math.min(highest, measured + span) - from) / STEPS;
    double total = PRIOR_OF_NOTHING * Statistics.density(measured, variance);
    double sum = 0;
    for (int i = 0; i < STEPS; i++) {
      double gain = from + (i + 0.5) * step;
      double prior = gain < 0 ? PRIOR_OF_LOSS / -lowest : (1 - PRIOR_OF_NOTHING - PRIOR_OF_LOSS) / highest;
      double weight = prior * step * Statistics.density(measured - gain, variance);
      total += weight;
      sum += weight * gain;
    }
    return total > 0 ? sum / total : measured;
  }
}
