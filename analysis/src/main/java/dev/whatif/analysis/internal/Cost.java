package dev.whatif.analysis.internal;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;

/**
 * One reading per unit of progress, in nanoseconds.
 *
 * @param time virtual time, or latency, without the collector's pauses and the machine's stalls
 * @param removed the time that was virtually removed: the most that can be gained
 * @param work the target's own time
 * @param offCore the time in its visits off the core, where no hook saw a wait
 * @param relayed the time in them waiting for a thread that waits unseen
 * @param added the time that a real slowdown added to them
 * @param disturbed whether pauses and stalls were a notable part of the window
 */
record Cost(double time, double removed, double work, double offCore, double relayed, double added, boolean disturbed) {
  private static final double NOTABLE_PAUSE = 0.02;
  /** Past this, too little of the window is left to tell anything. */
  private static final double MAX_PAUSE = 0.8;
  /** Keeps sums of squares exact whatever a file holds. */
  private static final double MAX_RATIO = 1000;

  /** The kind may differ from the reading's: spans also have a throughput. */
  static Cost of(Window window, Reading reading, PointKind kind) {
    double count = (double) reading.count();
    double virtual = (double) reading.nanos() - (double) reading.delayNanos();
    double covered = window.nanos() > 0 ? (double) reading.nanos() / (double) window.nanos() : 1;
    // A batch job's collections are part of its length.
    double pause = kind == PointKind.RUN_TIME ? 0 : ((double) window.gcNanos() + (double) window.stallNanos()) * covered;
    double paused = Statistics.clamp(pause / virtual, 0, MAX_PAUSE);
    double work = (double) window.targetNanos() * covered / count;
    boolean latency = kind == PointKind.LATENCY;
    double time = (latency ? (double) reading.latencyNanos() : virtual) * (1 - paused) / count;
    double removed = latency ? window.speedup() * work : (double) reading.delayNanos() / count;
    Window.Seen seen = window.seen();
    // The collector takes a thread off its core too.
    double offCore = Math.max(0, (1 - paused) * (double) seen.offCoreNanos() * covered / count - paused * work);
    double added = seen.addedNanos() > 0 ? (double) seen.addedNanos() * covered / count : window.slowdown() * work;
    return new Cost(time, Math.max(0, removed), work, offCore, Math.max(0, (double) seen.relayedNanos() * covered / count),
        Math.max(0, added), paused > NOTABLE_PAUSE);
  }

  double gainOver(double baselineTime) {
    return 1 - Statistics.clamp(time / baselineTime, 1 / MAX_RATIO, MAX_RATIO);
  }

  double reachIn(double baselineTime) {
    return Math.min(removed / baselineTime, MAX_RATIO);
  }

  /** A time as a share of this cost. */
  double share(double nanos) {
    return Statistics.clamp(nanos / time, 0, MAX_RATIO);
  }

  boolean isUsable() {
    return time > 0 && Double.isFinite(time + removed + work + offCore + relayed + added);
  }

  /** Whether the target did so different an amount of work in the two that the program must have changed phase. */
  boolean isOtherPhaseThan(Cost other) {
    double difference = Math.abs(work - other.work);
    return difference > 0.6 * Math.max(work, other.work) && difference > 0.1 * Math.min(time, other.time);
  }

  Cost meanWith(Cost other) {
    return new Cost((time + other.time) / 2, 0, (work + other.work) / 2, (offCore + other.offCore) / 2,
        (relayed + other.relayed) / 2, 0, disturbed || other.disturbed);
  }
}
