package dev.whatif.runtime.internal.experiment;

import java.util.ArrayList;
import java.util.List;

/** Recognises the end of warm-up: the rate has stopped rising, and the JIT is quiet or no longer helps. */
final class WarmUp {
  /** Running totals at one moment. */
  record Mark(long nanos, long visits, long jitNanos) {}

  private static final double RISE = 1.05;
  private static final double RECOVERED = 0.8;
  private static final double QUIET_JIT = 0.35;
  /** Marks in each of the two halves that are compared: few with a quiet JIT, many with a busy one. */
  private static final int QUIET_MARKS = 2;
  private static final int BUSY_MARKS = 12;
  /** A rate that is still rising after this many marks follows the load, not the JIT. */
  private static final int MAX_MARKS = 200;

  private final List<Mark> marks = new ArrayList<>();
  private final double earlierRate;

  /** Waits, as long as the JIT is busy, for the return of this many visits per nanosecond; 0 if none are known. */
  WarmUp(double earlierRate) {
    this.earlierRate = earlierRate;
  }

  void add(Mark mark) {
    marks.add(mark);
  }

  boolean isOver() {
    if (marks.size() > MAX_MARKS) {
      return true;
    }
    if (marks.size() > 1 && rate() < RECOVERED * earlierRate) {
      // Code that waits in the JIT's queue runs at a level, but low, rate.
      return isLevel(BUSY_MARKS / 2) && isJitQuiet(BUSY_MARKS / 2);
    }
    return isLevel(BUSY_MARKS) || (isLevel(QUIET_MARKS) && isJitQuiet(QUIET_MARKS));
  }

  /** Visits per nanosecond over the last few marks. */
  double rate() {
    return rate(Math.min(marks.size() - 1, 2 * QUIET_MARKS), 0);
  }

  private boolean isLevel(int half) {
    if (marks.size() <= 2 * half) {
      return false;
    }
    // One visit more or less is chance, not a trend.
    double oneVisit = 1.0 / (back(0).nanos() - back(half).nanos());
    return rate(half, 0) <= RISE * rate(2 * half, half) + oneVisit;
  }

  private boolean isJitQuiet(int steps) {
    return back(0).jitNanos() - back(steps).jitNanos() < QUIET_JIT * (back(0).nanos() - back(steps).nanos());
  }

  private double rate(int from, int to) {
    return (back(to).visits() - back(from).visits()) / (double) Math.max(1, back(to).nanos() - back(from).nanos());
  }

  private Mark back(int steps) {
    return marks.get(marks.size() - 1 - steps);
  }
}
