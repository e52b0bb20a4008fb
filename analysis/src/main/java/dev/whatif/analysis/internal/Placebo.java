package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What pausing everything, and speeding nothing up, says about a point's curves.
 *
 * @param absorbed the share of the inserted delay that did not slow the program, and so looked like a gain
 * @param mostAbsorbed the upper end of that share's interval
 * @param slack the delay, as a share of the time, that a paced load near its limit may absorb in full
 * @param spread by how much intervals widen to both sides at the largest delays
 */
record Placebo(State state, double absorbed, double mostAbsorbed, double slack, double spread, @Nullable String caveat) {
  static final Placebo NOT_NEEDED = new Placebo(State.CLEAN, 0, 0, 0, 0, null);
  static final Placebo MISSING = new Placebo(State.MISSING, 0, 0, 0, 0,
      "No placebo has run, so these gains assume that no timer or outside load sets the pace.");

  /** The standard deviation of a healthy placebo's true gain. */
  private static final double USUAL = 0.018;
  private static final double SUSPICIOUS = 0.05;
  private static final double SURE = 0.95;
  private static final double STALL_CHANCE = 0.02;

  enum State {
    MISSING,
    UNCLEAR,
    CLEAN,
    PARTLY_PACED,
    PACED,
    DISTORTED
  }

  /** Judges a throughput: the placebo's, beside the curves of the targets. */
  static Placebo ofThroughput(Level level, Collection<Fit> fits) {
    double gain = Math.max(0, level.gain());
    double reach = Math.max(2 * SUSPICIOUS, level.reach());
    double variance = level.variance() + USUAL * USUAL;
    double error = 2 * Math.sqrt(level.variance());
    // One or two placebos cannot outvote a stall in a baseline, which may fake any gain.
    double clean = 0.85 * Statistics.density(gain, variance) + 2 * Math.pow(STALL_CHANCE, (double) level.count());
    double paced = 0.1 * Statistics.density(Math.min(0, gain - reach), variance);
    double nearest = Statistics.clamp(gain, SUSPICIOUS + USUAL, Math.max(gain, reach));
    double partly = 0.05 / reach * Math.exp(-Math.pow(gain - nearest, 2) / (2 * level.variance() + USUAL * USUAL));
    double doubt = 1 - clean / (clean + paced + partly);
    if (doubt < 1 - SURE) {
      double excess = -level.gain() - error - 2 * USUAL;
      return excess <= 0 || level.count() < 2 ? NOT_NEEDED : new Placebo(State.CLEAN, 0, 0, 0, excess,
          "Pauses cost this program more than their length (" + measured(level) + "), so the intervals are widened.");
    }
    double share = Math.min(1, gain / reach);
    double most = Math.min(1, (gain + error + USUAL) / reach);
    if (doubt < SURE || level.count() < 2 || gain - error < SUSPICIOUS) {
      return new Placebo(State.UNCLEAR, doubt * share, most, gain + error + USUAL, 0, "It is not yet clear whether a timer "
          + "or outside load sets the pace (" + measured(level) + "), so the intervals are widened.");
    }
    if (most < 0.85 && fits.stream().anyMatch(fit -> feelsSmallDelays(fit, gain - error))) {
      return new Placebo(State.PARTLY_PACED, share, most, 0, error + USUAL, "A timer or outside load sets the pace of part of "
          + "this work (" + measured(level) + "). The gains are corrected for that.");
    }
    return new Placebo(State.PACED, 1, 1, 0, 0, "No speedup can raise this throughput: something that whatif cannot pause, "
        + "such as a timer or a fixed-rate load, sets the pace (" + measured(level) + "). Try a latency point or more load.");
  }

  /**
   * Judges a latency.
   *
   * @param arrivals the verdict on the rate of the same spans
   * @param openSpans how many spans are open at once, on average
   */
  static Placebo ofLatency(Level level, Placebo arrivals, double openSpans) {
    boolean paced = arrivals.state == State.PACED;
    if (paced && openSpans > 1) {
      return new Placebo(State.DISTORTED, 0, 0, 0, 0, "Not ranked: requests arrive by a clock that whatif cannot pause, and they "
          + "overlap or queue, so its pauses would change the latency. Use a load that waits for each reply.");
    }
    double size = Math.abs(level.gain());
    double error = 2 * Math.sqrt(level.variance());
    double prior = arrivals.state == State.CLEAN ? 0.02 : 0.3;
    double clean = (1 - prior) * Statistics.density(size, level.variance() + USUAL * USUAL);
    double distorted = prior * Statistics.density(Math.min(size, 0.5), level.variance() + 0.3 * 0.3);
    double doubt = distorted / (clean + distorted);
    if (doubt > SURE && level.count() >= 3 && size - error > SUSPICIOUS) {
      return new Placebo(State.DISTORTED, 0, 0, 0, 0, "Not ranked: whatif's pauses themselves change this latency ("
          + measured(level) + "), as when requests keep arriving and queues grow. Use a load that waits for each reply.");
    }
    if (doubt < 1 - SURE && (arrivals.state == State.CLEAN || openSpans <= 1)) {
      return NOT_NEEDED;
    }
    return new Placebo(State.UNCLEAR, 0, 0, 0, size + error, "It is not yet clear whether whatif's pauses change this latency ("
        + measured(level) + "), so the intervals are widened.");
  }

  boolean isInDoubt() {
    return state == State.MISSING || state == State.UNCLEAR;
  }

  Gain correct(Gain entry, double reach) {
    if (state == State.PACED) {
      return new Gain(entry.speedup(), 0, 0, 0);
    }
    double widening = spread * Math.min(1, 4 * reach);
    double high = state == State.UNCLEAR ? entry.high() : without(entry.high(), absorbed * reach);
    return new Gain(entry.speedup(), without(entry.gain(), absorbed * reach),
        without(entry.low(), Math.max(mostAbsorbed * reach, Math.min(slack, reach))) - widening, high + widening);
  }

  /** Takes out the gain that absorbed delay fakes. That alone never makes a loss. */
  private static double without(double gain, double faked) {
    return Math.max(Math.min(0, gain), 1 - (1 - gain) / (1 - Math.min(0.99, faked)));
  }

  /** A wholly paced load absorbs every delay smaller than its slack. One that a smaller delay slows is paced only in part. */
  private static boolean feelsSmallDelays(Fit fit, double slack) {
    return fit.levels().stream().anyMatch(level ->
        level.count() >= 3 && level.gain() + 4 * Math.sqrt(level.variance()) + USUAL < Math.min(level.reach(), slack));
  }

  private static String measured(Level level) {
    return String.format(Locale.ROOT, "a placebo that should gain nothing gained %.0f%%", 100 * level.gain());
  }
}
