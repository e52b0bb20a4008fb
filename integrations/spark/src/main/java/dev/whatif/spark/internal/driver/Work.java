package dev.whatif.spark.internal.driver;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.List;

/** The two built-in progress points. */
record Work(long tasks, long records) {
  Work plus(Work other) {
    return new Work(tasks + other.tasks, records + other.records);
  }

  /**
   * A window in which this work was done.
   *
   * @param suffix ends the points' names
   * @param delayNanos what would have been added to {@code virtualNanos}, had every executor paused for every other
   */
  Window in(String suffix, double speedup, long virtualNanos, long delayNanos, long targetNanos) {
    long nanos = virtualNanos + delayNanos;
    List<Reading> readings = new ArrayList<>();
    readings.add(new Reading("tasks" + suffix, PointKind.THROUGHPUT, tasks, nanos, delayNanos, 0, List.of()));
    if (records > 0) {
      readings.add(new Reading("records" + suffix, PointKind.THROUGHPUT, records, nanos, delayNanos, 0, List.of()));
    }
    return new Window(speedup, 0, nanos, targetNanos, 0, 0, List.copyOf(readings));
  }

  /** The most that a speedup of a target can take from a stretch of this length. */
  static long reach(double speedup, double targetNanos, double nanos) {
    return (long) (speedup * Math.min(targetNanos, nanos));
  }
}
