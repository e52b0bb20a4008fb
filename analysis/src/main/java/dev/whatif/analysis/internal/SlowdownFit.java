package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.PointKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A curve from real slowdowns of one target. They give its slope just beside the origin, on the wrong side, so the interval
 * allows for a bend: the curve may level off soon, as when another path becomes the longest.
 *
 * @param sensitivity what a nanosecond added to the target adds to the point's cost, by all slowdowns
 * @param least the lower end of that for the smallest slowdown, which says most about a speedup
 * @param most the upper end
 * @param bend the rate at which the slope falls as the target gets faster
 * @param chanceOfRise how likely noise alone is to make the slowdowns look this costly
 */
record SlowdownFit(long experiments, double sensitivity, double least, double most, double bend, double chanceOfRise) {
  static final int FEWEST = 3;

  /** A smaller slowdown is near enough to the origin to say that a speedup gains. */
  private static final double NEAR = 0.5;
  /** The lower end of the curve rises at half the slope up to this speedup, and is level from there on. */
  private static final double EARLIEST_LEVELLING = 0.25;
  /** By this share of itself, the slope of a large slowdown may exceed that at the origin. */
  private static final double USUAL_BEND = 0.5;
  private static final double SHARPEST_BEND = 3;
  /** Time added at a queue that is 95% busy is felt about this many times over. A throughput feels it once at most. */
  private static final double STEEPEST_LATENCY = 20;

  private record Slope(double slowdown, long count, double reach, double value, double variance, double margin) {}

  /** Each level is a slowdown, whose gain is that of taking it away again. Null if the target never ran in one. */
  static @Nullable SlowdownFit of(List<Level> levels, double degrees, PointKind kind) {
    List<Slope> slopes = levels.stream().filter(level -> level.reach() > 1e-9).map(level -> slope(level, degrees)).toList();
    if (slopes.isEmpty()) {
      return null;
    }
    Slope near = slopes.get(0);
    Slope far = slopes.get(slopes.size() - 1);
    double sum = 0;
    double precision = 0;
    double most = Double.POSITIVE_INFINITY;
    for (Slope slope : slopes) {
      double weight = 1 / (slope.variance + (slope.equals(near) ? 0 : Math.pow(USUAL_BEND * slope.value, 2)));
      sum += weight * slope.value;
      precision += weight;
      // Costs bend upwards, so every slowdown bounds the slope.
      most = Math.min(most, Math.max(0, slope.value) + slope.margin);
    }
    double mean = Math.max(0, sum / precision);
    // A slope within the noise must not rank a target first by luck.
    double sensitivity = mean * mean * mean / (mean * mean + 1 / precision);
    double steepening = (far.value - far.margin) / Math.max(1e-9, near.value + near.margin);
    double bend = steepening > 1 ? Math.min(SHARPEST_BEND, 2 * Math.log(steepening) / (far.slowdown - near.slowdown)) : 0;
    // A throughput that steepens has a kink, as when a paced load runs out of slack, and that may lie nearer than any slowdown.
    boolean telling = near.slowdown < NEAR && near.count >= FEWEST && (bend == 0 || kind == PointKind.LATENCY);
    // What costs next to nothing at the largest slowdown cannot be worth a speedup.
    double chance = Math.max(Statistics.tail(near.value - Fit.allowance(0) / near.reach, near.variance, degrees),
        Statistics.tail(far.value - Verdict.NEGLIGIBLE / far.reach, far.variance, degrees));
    double ceiling = kind == PointKind.LATENCY ? STEEPEST_LATENCY : 1;
    double least = Statistics.clamp(Math.min(telling ? near.value : 0, near.value - near.margin), -1, ceiling);
    return new SlowdownFit(far.count, Math.min(ceiling, sensitivity), least,
        Statistics.clamp(Math.max(sensitivity, most), far.count < FEWEST ? 1 : 0, ceiling), bend, telling ? chance : 1);
  }

  private static Slope slope(Level level, double degrees) {
    double variance = level.variance() / (level.reach() * level.reach());
    double margin = Math.hypot(Statistics.margin(variance, degrees), Fit.allowance(level.gain()) / level.reach());
    return new Slope(level.speedup(), level.count(), level.reach(), level.gain() / level.reach(), variance, margin);
  }

  Gain at(double speedup, Footprint footprint) {
    double size = footprint.whole() + footprint.relayed();
    double high = Math.min(1, Moments.HIGHEST_YIELD * most * size * speedup + Fit.allowance(0));
    double low = least > 0 ? least * footprint.whole() * bent(Math.min(speedup, EARLIEST_LEVELLING)) / 2
        : least * size * speedup;
    // Nothing takes less than no time, however steep the slope.
    double gain = Math.min(Math.min(high, speedup), sensitivity * size * bent(speedup));
    return new Gain(speedup, gain, Math.min(gain, low) - Fit.allowance(0), high);
  }

  /** The part of the largest interval that more experiments would narrow. What it allows for a bend stays. */
  double noise(Footprint footprint, double speedup) {
    return Math.min(1, (most - sensitivity) * (footprint.whole() + footprint.relayed()) * bent(speedup));
  }

  private double bent(double speedup) {
    return bend == 0 ? speedup : Math.exp(-bend * EARLIEST_LEVELLING / 2) * -Math.expm1(-bend * speedup) / bend;
  }
}
