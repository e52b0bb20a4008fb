package dev.whatif.analysis.internal;

/**
 * Counts the windows in which delays multiplied a latency. Neither a placebo nor a speedup does that, unless requests keep
 * arriving meanwhile. It shows far sooner than a mean over windows so wild.
 */
final class Backlogs {
  private static final double MULTIPLIED = 4;
  private static final int FEWEST = 3;
  private static final int WINDOWS_PER_BACKLOG = 10;

  private long windows;
  private long rises;
  private long falls;

  void add(Cost baseline, Cost delayed) {
    if (!baseline.disturbed() && !delayed.disturbed()) {
      windows++;
      rises += delayed.time() > MULTIPLIED * baseline.time() ? 1 : 0;
      // What the speedup removed is no part of a fall.
      falls += baseline.time() > MULTIPLIED * (delayed.time() + delayed.removed()) ? 1 : 0;
    }
  }

  /** A heavy tail or a stall makes as many falls as rises. */
  boolean areCommon() {
    long excess = rises - 2 * falls;
    return excess >= FEWEST && WINDOWS_PER_BACKLOG * excess >= windows;
  }
}
