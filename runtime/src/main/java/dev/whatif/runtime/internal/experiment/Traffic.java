package dev.whatif.runtime.internal.experiment;

import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which progress points are being visited, and how often. */
final class Traffic {
  /** A point that is this much rarer than the busiest one, and slow too, does not hold windows open. */
  private static final long RARE_GAP_NANOS = Ticker.SECOND / 2;
  private static final int RARE_RATIO = 4;
  /** A point has gone quiet after this many of its usual gaps. */
  private static final int QUIET_GAPS = 8;

  private static final class Rhythm {
    long visits;
    long seenAt;
    /** 0 until two looks have found new visits. */
    long gap;
  }

  private final Points points;
  private final Ticker ticker;
  private final Map<Point, Rhythm> rhythms = new HashMap<>();

  Traffic(Points points, Ticker ticker) {
    this.points = points;
    this.ticker = ticker;
  }

  /** Looks at every point again, and returns the visits to all of them so far. */
  long look() {
    long now = ticker.now();
    long total = 0;
    for (Point point : points.all()) {
      long visits = point.visits();
      total += visits;
      Rhythm rhythm = rhythms.computeIfAbsent(point, unseen -> new Rhythm());
      if (visits > rhythm.visits) {
        rhythm.gap = rhythm.visits == 0 ? 0 : Math.max(1, (now - rhythm.seenAt) / (visits - rhythm.visits));
        rhythm.visits = visits;
        rhythm.seenAt = now;
      }
    }
    return total;
  }

  /** The usual time between two visits of the rarest point that windows wait for; 0 if there is no traffic. */
  long gap() {
    long longest = 0;
    for (Rhythm rhythm : steadyRhythms().values()) {
      longest = Math.max(longest, rhythm.gap);
    }
    return longest;
  }

  /** The points that windows wait for. */
  List<Point> steady() {
    return new ArrayList<>(steadyRhythms().keySet());
  }

  private Map<Point, Rhythm> steadyRhythms() {
    long now = ticker.now();
    Map<Point, Rhythm> steady = new HashMap<>(rhythms);
    steady.values().removeIf(
        rhythm -> rhythm.gap == 0 || now - rhythm.seenAt > Math.max(RARE_GAP_NANOS, QUIET_GAPS * rhythm.gap));
    long shortest = Long.MAX_VALUE / RARE_RATIO;
    for (Rhythm rhythm : steady.values()) {
      shortest = Math.min(shortest, rhythm.gap);
    }
    long longest = Math.max(RARE_GAP_NANOS, RARE_RATIO * shortest);
    steady.values().removeIf(rhythm -> rhythm.gap > longest);
    return steady;
  }
}
