package dev.whatif.analysis.internal;

import dev.whatif.profile.Window;

/** What a target's probe saw in baseline windows. Times are shares of the point's cost. */
final class Footprint {
  private double cost;
  private double own;
  private double offCore;
  private double relayed;
  private long windows;
  private long windowsWithHandOffs;

  void add(Cost baseline, Window.Visits visits) {
    cost += baseline.time();
    own += baseline.share(baseline.work()) * baseline.time();
    offCore += baseline.share(baseline.offCore()) * baseline.time();
    relayed += baseline.share(baseline.relayed()) * baseline.time();
    windows++;
    windowsWithHandOffs += visits.handOffs() > 0 ? 1 : 0;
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

  /** Whether the target may begin something that no thread waits for, such as a call with a callback. */
  boolean handsOff() {
    return 4 * windowsWithHandOffs > windows;
  }
}
