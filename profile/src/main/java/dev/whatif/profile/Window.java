package dev.whatif.profile;

import java.util.List;

/**
 * A stretch of time at one speedup.
 *
 * @param speedup the share of the target's time that was virtually removed; in a placebo, the share of all time
 * @param slowdown the share of its own time by which the target was really lengthened first; 0 outside {@code verify}
 * @param nanos real time
 * @param targetNanos the target's own time, summed over threads, without any slowdown
 * @param gcNanos the time for which the garbage collector stopped the program
 * @param stallNanos the time for which the machine did not run the JVM for another reason
 * @param readings one for each progress point that was visited often enough
 */
public record Window(
    double speedup, double slowdown, long nanos, long targetNanos, long gcNanos, long stallNanos, List<Reading> readings) {
  /** Whether the program ran unchanged. */
  public boolean isBaseline() {
    return speedup == 0 && slowdown == 0;
  }
}
