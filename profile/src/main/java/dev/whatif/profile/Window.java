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
 */
public record Window(
    double speedup, double slowdown, long nanos, long targetNanos, long gcNanos, long stallNanos, List<Reading> readings,
    Seen seen, Kind kind) {
  /** How the window was run. All but the first belong to placebos. */
  public enum Kind {
    PLAIN,
    /** All the delay came at the start, so that the program could catch up. */
    HOLD,
    /** The hooks that experiments need were off. */
    UNHOOKED
  }

  /**
   * What the hooks saw besides the target's own time, summed over threads. All but the last are of the target's visits.
   *
   * @param offCoreNanos time off the core outside any wait that a hook saw: blocked in native code, or waiting for a core
   * @param relayedNanos time waiting for a thread that itself waits where no hook sees it
   * @param addedNanos the real time that a slowdown added
   * @param handOffs visits that reached a hook and never waited, and so may have begun something that no thread waits for
   * @param wakeUps how often any thread blocked until another let it go on
   */
  public record Seen(long offCoreNanos, long relayedNanos, long addedNanos, long visits, long handOffs, long wakeUps) {
    public static final Seen NOTHING = new Seen(0, 0, 0, 0, 0, 0);
  }

  /** A window of which no more is known than the target's own time. */
  public Window(
      double speedup, double slowdown, long nanos, long targetNanos, long gcNanos, long stallNanos, List<Reading> readings) {
    this(speedup, slowdown, nanos, targetNanos, gcNanos, stallNanos, readings, Seen.NOTHING, Kind.PLAIN);
  }

  /** Whether other windows are compared with this one. */
  public boolean isBaseline() {
    return speedup == 0 && slowdown == 0 && kind == Kind.PLAIN;
  }
}
