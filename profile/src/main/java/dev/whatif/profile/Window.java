package dev.whatif.profile;

import java.util.List;

/**
 * A stretch of time at one speedup.
 *
 * @param speedup the share of the target's time that was virtually removed; in a placebo, the share of all time
 * @param slowdown the share of its own time by which the target was really lengthened first
 * @param nanos real time
 * @param targetNanos the target's own time, summed over threads, without any slowdown
 * @param gcNanos the time for which the garbage collector stopped the program
 * @param stallNanos the time for which the machine did not run the JVM for another reason
 * @param readings one for each progress point that was visited often enough
 * @param holdNanos in a placebo that stops the program once and then lets it catch up, for how long it was stopped
 */
public record Window(
    double speedup, double slowdown, long nanos, long targetNanos, long gcNanos, long stallNanos, List<Reading> readings,
    Visits visits, long holdNanos) {
  /**
   * What the probe saw of the target's visits besides their own time, summed over threads.
   *
   * @param offCoreNanos time off the core outside any wait that a hook saw: blocked in native code, or waiting for a core
   * @param relayedNanos time waiting for a thread that itself waits where no hook sees it
   * @param addedNanos the real time that a slowdown added
   * @param handOffs visits that reached a hook and never waited, and so may have begun something that no thread waits for
   */
  public record Visits(long offCoreNanos, long relayedNanos, long addedNanos, long handOffs) {
    public static final Visits PLAIN = new Visits(0, 0, 0, 0);
  }

  /** A window of which no more is known than the target's own time. */
  public Window(
      double speedup, double slowdown, long nanos, long targetNanos, long gcNanos, long stallNanos, List<Reading> readings) {
    this(speedup, slowdown, nanos, targetNanos, gcNanos, stallNanos, readings, Visits.PLAIN, 0);
  }

  /** Whether the program ran unchanged. */
  public boolean isBaseline() {
    return speedup == 0 && slowdown == 0;
  }
}
