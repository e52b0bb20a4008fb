package dev.whatif.runtime.internal.experiment;

/** Keeps what a study costs the program within a share of the time, by telling it how long to rest. */
final class Budget {
  /** What sampling and hooks are taken to cost while they run, unless the program's rate shows more. */
  static final double OVERHEAD = 0.03;
  /** Probes that are switched off cost a little too, and no rest shows how much. */
  private static final double KEPT_FOR_IDLE_PROBES = 0.3;
  private static final long LEAST_REST_TO_COMPARE = Ticker.SECOND / 2;
  private static final int FIRST_RESTS = 5;

  private final double share;
  private final long began;
  private long knownNanos;
  private long restNanos;
  private long restVisits;
  private long firstRestAt = -1;
  private long visitsAtFirstRest;
  private long knownAtFirstRest;

  /** A budget of this share of the time from {@code now} on; infinite for no bound. */
  Budget(double share, long now) {
    this.share = (1 - KEPT_FOR_IDLE_PROBES) * share;
    began = now;
  }

  /** Adds a cost, and returns how long to rest. {@code visits} is the program's progress so far. */
  long spend(long nanos, long now, long visits) {
    knownNanos += nanos;
    double cost = knownNanos;
    if (restNanos >= LEAST_REST_TO_COMPARE && restVisits > 0) {
      double visitsWorth = (visits - visitsAtFirstRest) * (restNanos / (double) restVisits);
      cost = Math.max(cost, knownAtFirstRest + (now - firstRestAt - visitsWorth));
    }
    long rest = Math.max(0, (long) (cost / share) + began - now);
    if (Double.isFinite(share) && restNanos < LEAST_REST_TO_COMPARE) {
      // Without rests there would be nothing to compare with.
      rest = Math.max(rest, LEAST_REST_TO_COMPARE / FIRST_RESTS);
    }
    if (rest > 0 && firstRestAt < 0) {
      firstRestAt = now;
      visitsAtFirstRest = visits;
      knownAtFirstRest = knownNanos;
    }
    return rest;
  }

  /** The program made this much progress in a rest, which shows what it does when it is left alone. */
  void rested(long nanos, long visits) {
    restNanos += nanos;
    restVisits += visits;
  }
}
