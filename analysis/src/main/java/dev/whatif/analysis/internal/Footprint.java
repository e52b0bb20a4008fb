package dev.whatif.analysis.internal;

import dev.whatif.profile.Window;

/** What a target's probe saw in baseline windows. Times are shares of the point's cost. */
final class Footprint {
  private static final double NOTABLE_SLOWING = 1.2;

  private double cost;
  private double own;
  private double offCore;
  private double relayed;
  private double leastCost = Double.POSITIVE_INFINITY;
  private double preempted;
  private double visits;
  private double nanos;
  private long pairs;
  private long windows;
  private long windowsWithHandOffs;

  void add(Cost baseline, Window window) {
    cost += baseline.time();
    own += baseline.share(baseline.work()) * baseline.time();
    offCore += baseline.share(baseline.offCore()) * baseline.time();
    relayed += baseline.share(baseline.relayed()) * baseline.time();
    leastCost = Math.min(leastCost, baseline.time());
    visits += (double) window.seen().visits();
    nanos += (double) window.nanos();
    windows++;
    windowsWithHandOffs += window.seen().handOffs() > 0 ? 1 : 0;
  }

  void addSpeedup(Cost baseline, Cost faster) {
    preempted += baseline.share(faster.offCore()) - baseline.share(baseline.offCore());
    pairs++;
  }

  /** How much longer the target waited for a core while others paused on theirs. That hides as much of its gain. */
  double preempted() {
    return pairs == 0 ? 0 : Math.max(0, preempted / pairs);
  }

  /** How many times as long a unit of progress took with this probe armed, if that is notable. The best windows had no stall. */
  double slowingOver(Footprint other) {
    double ratio = leastCost / other.leastCost;
    return windows >= 2 && ratio > NOTABLE_SLOWING ? ratio : 1;
  }

  /** The time that the hooks are sure of, and that a virtual speedup shortens. */
  double own() {
    return windows == 0 ? 0 : own / cost;
  }

  /** The same with the time off the core that no hook explains. */
  double whole() {
    return windows == 0 ? 0 : (own + offCore) / cost;
  }

  /** Waits for a thread that waits unseen. They are the target's if that thread only passes a reply on. */
  double relayed() {
    return windows == 0 ? 0 : relayed / cost;
  }

  double visitsPerNano() {
    return nanos == 0 ? 0 : visits / nanos;
  }

  /** Whether the target may begin something that no thread waits for, such as a call with a callback. */
  boolean handsOff() {
    return 4 * windowsWithHandOffs > windows;
  }
}
