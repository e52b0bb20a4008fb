package dev.whatif.report.internal.importing;

import dev.whatif.profile.Limits;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.List;

/** One experiment of another tool: one target at one speedup, with no baseline beside it. */
final class Trial {
  /** Coz's sampling period. */
  static final double SAMPLE_NANOS = 1e6;

  final Target target;
  final double speedup;
  /** With the inserted delays taken out. */
  final long nanos;
  final long targetNanos;
  final List<Reading> readings = new ArrayList<>(1);
  /** Whether a latency point's reading was left out, for a count of open spans that cannot be. */
  boolean garbled;

  Trial(Target target, double speedup, double nanos, double targetNanos) {
    this.target = target;
    this.speedup = speedup;
    this.nanos = (long) nanos;
    this.targetNanos = (long) Math.max(0, targetNanos);
  }

  void addVisits(String point, double visits) {
    add(new Reading(point, PointKind.THROUGHPUT, (long) visits, nanos, 0, 0, List.of()));
  }

  /** By Little's law, the spans' lengths add up to the number that are open times the time. */
  void addSpans(String point, double arrivals, double open) {
    add(new Reading(point, PointKind.LATENCY, (long) arrivals, nanos, 0, (long) (open * nanos), List.of()));
  }

  private void add(Reading reading) {
    if (readings.size() == 2 * Limits.MAX_POINTS) {
      throw Importer.tooManyPoints();
    }
    readings.add(reading);
  }

  boolean isPossible() {
    return nanos > 0 && speedup >= 0 && speedup <= 1
        && readings.stream().allMatch(reading -> reading.count() >= 0 && reading.latencyNanos() >= 0);
  }
}
