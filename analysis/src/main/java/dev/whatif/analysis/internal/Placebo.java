package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What pausing everything, and speeding nothing up, says about a point's virtual speedups. A placebo that gains proves only that
 * something is not paused. That may be a clock, or a wait that no hook sees.
 *
 * @param absorbed the share of the inserted delay that did not slow the program, and so looked like a gain
 * @param mostAbsorbed the upper end of that share's interval
 * @param slack the delay, as a share of the time, that a paced load near its limit may absorb in full
 * @param spread by how much intervals widen at the largest delays; only upwards if pauses merely cost more than their length
 * @param finding what the reader must be told; for a placebo that is not trusted, the cause
 */
record Placebo(State state, double absorbed, double mostAbsorbed, double slack, double spread, @Nullable String finding) {
  static final Placebo NOT_NEEDED = new Placebo(State.CLEAN, 0, 0, 0, 0, null);
  static final Placebo MISSING = new Placebo(State.MISSING, 0, 0, 0, 0,
      "No placebo has run, so these gains assume that whatif sees every wait, and that no timer or outside load sets the pace.");
  static final Placebo QUEUEING = new Placebo(State.FAILED, 0, 0, 0, 0,
      "Requests keep arriving while whatif pauses the program, and they overlap or queue, so its pauses change the latency.");

  /** The standard deviation of a healthy placebo's true gain. */
  private static final double USUAL = 0.018;
  private static final double SUSPICIOUS = 0.05;
  private static final double SURE = 0.95;
  private static final double STALL_CHANCE = 0.02;
  /** This many placebos that more likely fail than not are reason enough to turn to real slowdowns. */
  private static final int ENOUGH_TO_SUSPECT = 3;

  enum State {
    MISSING,
    UNCLEAR,
    CLEAN,
    SUSPECT,
    FAILED
  }

  static Placebo ofThroughput(Level level) {
    double gain = Math.max(0, level.gain());
    double reach = Math.max(2 * SUSPICIOUS, level.reach());
    double variance = level.variance() + USUAL * USUAL;
    double error = 2 * Math.sqrt(level.variance());
    // One or two placebos cannot outvote a stall in a baseline, which may fake any gain.
    double clean = 0.85 * Statistics.density(gain, variance) + 2 * Math.pow(STALL_CHANCE, (double) level.count());
    double wholly = 0.1 * Statistics.density(Math.min(0, gain - reach), variance);
    double nearest = Statistics.clamp(gain, SUSPICIOUS + USUAL, Math.max(gain, reach));
    double partly = 0.05 / reach * Math.exp(-Math.pow(gain - nearest, 2) / (2 * level.variance() + USUAL * USUAL));
    double doubt = 1 - clean / (clean + wholly + partly);
    if (doubt < 1 - SURE) {
      boolean costly = -level.gain() > error / 2 + USUAL && level.count() >= 2;
      return !costly ? NOT_NEEDED : new Placebo(State.CLEAN, 0, 0, 0, -level.gain(), -level.gain() < error + 2 * USUAL ? null
          : "Pauses cost this program more than their length (" + measured(level) + "), so the intervals are widened.");
    }
    double share = Math.min(1, gain / reach);
    double most = Math.min(1, (gain + error + USUAL) / reach);
    boolean failed = doubt >= SURE && level.count() >= 2 && gain - error >= SUSPICIOUS;
    if (failed || (doubt > 0.5 && level.count() >= ENOUGH_TO_SUSPECT)) {
      return new Placebo(failed ? State.FAILED : State.SUSPECT, share, most, gain + error + USUAL, 0,
          "The program waits for something that whatif cannot see or pause (" + measured(level) + ").");
    }
    return new Placebo(State.UNCLEAR, doubt * share, most, gain + error + USUAL, 0,
        "It is not yet clear whether whatif sees all that sets the pace (" + measured(level)
        + "), so the intervals are widened.");
  }

  /**
   * Judges a latency.
   *
   * @param arrivals the verdict on the rate of the same spans
   * @param openSpans how many spans are open at once, on average
   */
  static Placebo ofLatency(Level level, Placebo arrivals, double openSpans) {
    if (!arrivals.isTrusted() && openSpans > 1) {
      return new Placebo(arrivals.state, 0, 0, 0, 0, QUEUEING.finding);
    }
    double size = Math.abs(level.gain());
    double error = 2 * Math.sqrt(level.variance());
    double prior = arrivals.state == State.CLEAN ? 0.02 : 0.3;
    double clean = (1 - prior) * Statistics.density(size, level.variance() + USUAL * USUAL);
    double distorted = prior * Statistics.density(Math.min(size, 0.5), level.variance() + 0.3 * 0.3);
    double doubt = distorted / (clean + distorted);
    if (doubt > SURE && level.count() >= 3 && size - error > SUSPICIOUS) {
      return new Placebo(State.FAILED, 0, 0, 0, 0, "whatif's pauses themselves change this latency (" + measured(level)
          + "), as when queues grow or a wait is not seen.");
    }
    if (doubt < 1 - SURE && (arrivals.state == State.CLEAN || openSpans <= 1)) {
      return NOT_NEEDED;
    }
    return new Placebo(State.UNCLEAR, 0, 0, 0, size + error, "It is not yet clear whether whatif's pauses change this latency ("
        + measured(level) + "), so the intervals are widened.");
  }

  boolean isInDoubt() {
    return state == State.MISSING || state == State.UNCLEAR || state == State.SUSPECT;
  }

  boolean isTrusted() {
    return state != State.SUSPECT && state != State.FAILED;
  }

  Gain correct(Gain entry, double reach) {
    double widening = spread * Math.min(1, 4 * reach);
    return new Gain(entry.speedup(), without(entry.gain(), absorbed * reach),
        without(entry.low(), Math.max(mostAbsorbed * reach, Math.min(slack, reach))) - (state == State.CLEAN ? 0 : widening),
        Math.min(1, entry.high() + widening));
  }

  /** Takes out the gain that absorbed delay fakes. That alone never makes a loss. */
  private static double without(double gain, double faked) {
    return Math.max(Math.min(0, gain), 1 - (1 - gain) / (1 - Math.min(0.99, faked)));
  }

  private static String measured(Level level) {
    return String.format(Locale.ROOT, "a placebo that should gain nothing gained %.0f%%", 100 * level.gain());
  }
}
