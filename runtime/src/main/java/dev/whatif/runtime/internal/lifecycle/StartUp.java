package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.weave.Weaver;

/** The program's start-up, in which it needs every core and there is nothing to measure. */
final class StartUp {
  private static final long POLL_NANOS = 5 * Ticker.MILLISECOND;
  /** Start-up is over when no class has loaded for this share of its length. */
  private static final double QUIET_SHARE = 0.25;
  private static final long MIN_QUIET_NANOS = 30 * Ticker.MILLISECOND;
  private static final long MAX_NANOS = 30 * Ticker.SECOND;

  private StartUp() {}

  /** Returns at the first progress, when the program has stopped loading classes, or when the run is over. */
  static void await(Ticker ticker, Points points, Weaver weaver) {
    long classes = 0;
    long loadedAt = ticker.now();
    try {
      while (!points.anyVisited() && ticker.now() < MAX_NANOS
          && ticker.now() - loadedAt < Math.max(MIN_QUIET_NANOS, (long) (QUIET_SHARE * loadedAt))) {
        ticker.sleep(POLL_NANOS + ticker.now() / 100);
        if (weaver.classesSeen() != classes) {
          classes = weaver.classesSeen();
          loadedAt = ticker.now();
        }
      }
    } catch (Ticker.Stopped over) {
      // The profile still gets its run.
    }
  }
}
