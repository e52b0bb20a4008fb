package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.tasks.Report;
import java.util.Map;

/**
 * What speedups would have taken off a round.
 *
 * @param nanos the round's length without whatif
 * @param lockShare the share of it that went to tasks' waits for each other's locks
 */
record Savings(long nanos, double lockShare, Map<Target, Row> rows) {
  /** One target's time, and its saving by group and speedup. The groups are a jackknife's pseudo-values. */
  static final class Row {
    final double[][] nanos;
    double targetNanos;
    /** About the most that it can save. Unlike its time, this is large for a line that only a straggler runs. */
    double reachNanos;

    Row(int speedups) {
      nanos = new double[Report.GROUPS][speedups];
    }

    void add(Row other, double weight) {
      targetNanos += weight * other.targetNanos;
      reachNanos += weight * other.reachNanos;
      for (int group = 0; group < nanos.length; group++) {
        for (int i = 0; i < nanos[group].length; i++) {
          nanos[group][i] += weight * other.nanos[group][i];
        }
      }
    }
  }
}
