package dev.whatif.analysis;

import dev.whatif.profile.RunStart;
import java.util.List;

/**
 * All that a profile shows about the newest build in it.
 *
 * @param runs oldest first
 * @param notes what the reader must be told, each once
 * @param gcShare the share of the time for which the garbage collector stopped the program
 * @param points by name, then by kind
 * @param hotspots the top of an ordinary profile, hottest first
 * @param progress how close the ranking is to settled, from 0 to 1
 */
public record Result(
    List<RunStart> runs, long experiments, List<String> notes, double gcShare, List<Point> points, List<Hotspot> hotspots,
    List<Verification> verifications, double progress) {
  /** Whether more experiments are unlikely to change the ranking. */
  public boolean settled() {
    return progress >= 1;
  }

  /** The same with these points. */
  public Result withPoints(List<Point> others) {
    return new Result(runs, experiments, notes, gcShare, others, hotspots, verifications, progress);
  }
}
