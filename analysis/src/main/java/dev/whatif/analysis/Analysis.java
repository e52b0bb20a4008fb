package dev.whatif.analysis;

import dev.whatif.analysis.internal.Build;
import dev.whatif.profile.Entry;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a profile's entries one at a time, in memory that does not grow with their number. It pools all the runs of a build
 * that it is given, so a {@link Pool} should choose them. For one thread at a time.
 */
public final class Analysis {
  private final Map<List<String>, Build> builds = new HashMap<>();
  private final Map<String, Build> buildOfRun = new HashMap<>();
  private final Map<Build, RunStart> startOfBuild = new HashMap<>();
  private final Set<Target> awaited = new HashSet<>();
  /** Holds the entries of runs whose start is missing. */
  private final Build unknown = new Build();
  private Build newest = unknown;
  private @Nullable RunStart newestStart;
  /** The last program with experiments that the same command started before the newest. */
  private Build before = unknown;

  /** Adds an entry. A run's start must come before its other entries. */
  public void add(Entry entry) {
    if (entry instanceof RunStart start) {
      Build build = builds.computeIfAbsent(List.of(start.program(), start.build()), key -> new Build());
      buildOfRun.put(start.run(), build);
      startOfBuild.put(build, start);
      if (newestStart == null || start.epochMillis() >= newestStart.epochMillis()) {
        // The JVMs of one command share its seed.
        boolean nextStep =
            newestStart != null && newestStart.seed() == start.seed() && !newestStart.program().equals(start.program());
        before = nextStep ? reported() : unknown;
        newestStart = start;
        newest = build;
      }
    }
    buildOfRun.getOrDefault(entry.run(), unknown).add(entry);
  }

  /** What the entries so far show. Only curves with new data are fitted again. */
  public Result result() {
    return result(List.of());
  }

  /** The same, with these notes first. */
  public Result result(List<String> firstNotes) {
    List<String> notes = new ArrayList<>(firstNotes);
    Build reported = reported();
    long otherRuns = buildOfRun.values().stream().filter(build -> !build.equals(reported)).count();
    if (otherRuns > 0) {
      notes.add("Only the newest build is reported, since a line number may mean another line in another build or program: "
          + otherRuns + (otherRuns == 1 ? " run is" : " runs are") + " left out.");
    }
    if (!newest.equals(unknown) && unknown.experiments() > 0) {
      notes.add("Experiments whose run has no start entry are left out, since their build is unknown.");
    }
    return reported.result(notes, awaited);
  }

  /** A run of the build that the result is about; null if no run has a start. */
  public @Nullable RunStart reportedRun() {
    return startOfBuild.get(reported());
  }

  /** A script's last step may be a short JVM of no interest. */
  private Build reported() {
    return newest.experiments() == 0 && !before.equals(unknown) && before.experiments() > 0 ? before : newest;
  }

  /** The latest measurements behind one of the result's curves, up to this many for each speedup. */
  public List<Measurement> measurements(Point point, Target target, int limit) {
    return reported().measurements(point, target, limit);
  }

  Build newest() {
    return newest;
  }

  /** The candidates that have had no experiment yet. The ranking is not settled without them. */
  Set<Target> awaited() {
    return awaited;
  }
}
