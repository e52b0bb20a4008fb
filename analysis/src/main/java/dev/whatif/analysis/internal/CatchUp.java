package dev.whatif.analysis.internal;

import org.jspecify.annotations.Nullable;

/**
 * Whether a program that was stopped for a moment makes the lost work up. A load that comes by the clock does. One that waits for
 * each reply does not, however much of its waiting is unseen, unless a reply takes about as long as the stop.
 */
enum CatchUp {
  UNKNOWN,
  CAUGHT_UP,
  FELL_BEHIND;

  private static final double MOST_OF_IT = 0.6;
  private static final int FEWEST = 2;
  /** Each stop is felt by the program's users, so an answer that stays unclear is not pursued. */
  private static final int MOST_STOPS = 6;

  /** Judges the placebos that held the program. Work that was made up looks like a gain. */
  static CatchUp of(@Nullable Level holds, double degrees) {
    if (holds == null || holds.count() < FEWEST) {
      return UNKNOWN;
    }
    double margin = Statistics.margin(holds.variance(), degrees);
    if (holds.gain() - margin > MOST_OF_IT * holds.reach()) {
      return CAUGHT_UP;
    }
    return holds.gain() + margin < MOST_OF_IT * holds.reach() || holds.count() >= MOST_STOPS ? FELL_BEHIND : UNKNOWN;
  }
}
