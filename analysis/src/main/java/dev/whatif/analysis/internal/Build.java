package dev.whatif.analysis.internal;

import dev.whatif.analysis.Measurement;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pooled runs of one build of one program. */
public final class Build {
  private static final int HOTSPOTS = 10;
  private static final int MAX_NOTES = 1000;

  private final List<RunStart> runs = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Target, String> sourceFiles = new HashMap<>();
  private final RecentEntries entries = new RecentEntries();
  private double windowNanos;
  private double windowGcNanos;
  private double runNanos;
  private double runGcNanos;
  private @Nullable List<Ranking> rankings;
  private @Nullable Map<Target, Need> needs;

  /** Adds an entry of one of this build's runs. */
  public void add(Entry entry) {
    rankings = null;
    needs = null;
    if (entry instanceof Experiment experiment) {
      addExperiment(experiment);
    } else if (entry instanceof Survey survey) {
      entries.add(survey);
    } else if (entry instanceof RunStart start) {
      runs.add(start);
    } else if (entry instanceof RunEnd end) {
      runNanos += (double) end.nanos();
      runGcNanos += (double) end.gcNanos();
    } else if (entry instanceof Note note && notes.size() <= MAX_NOTES) {
      notes.add(notes.size() < MAX_NOTES ? note.text() : "Further notes are left out.");
    }
  }

  private void addExperiment(Experiment experiment) {
    entries.add(experiment);
    for (Window window : experiment.windows()) {
      windowNanos += (double) window.nanos();
      windowGcNanos += (double) window.gcNanos();
    }
    if (experiment.target() != null && experiment.sourceFile() != null) {
      sourceFiles.put(experiment.target(), experiment.sourceFile());
    }
  }

  /** How many experiments were added. */
  public long experiments() {
    return entries.experiments();
  }

  /** The findings. The awaited targets have had no experiment yet, and count against being settled. */
  public Result result(List<String> firstNotes, Set<Target> awaited) {
    Map<Target, Need> known = needs();
    double progress = known.values().stream().mapToDouble(Need::progress).sum()
        / Math.max(1, known.size() + awaited.stream().filter(target -> !known.containsKey(target)).count());
    List<String> allNotes = new ArrayList<>(firstNotes);
    if (entries.leftOut() > 0) {
      allNotes.add(entries.leftOut() + " of " + experiments() + " experiments are left out, since the program then ran at "
          + "another rate or latency than for most of the later run: it was still warming up, or under another load.");
    }
    allNotes.addAll(notes);
    return new Result(
        runs.stream().sorted(Comparator.comparingLong(RunStart::epochMillis)).toList(), experiments(), List.copyOf(allNotes),
        gcShare(), rankings().stream().map(Ranking::point).toList(), ordinary().hottest(HOTSPOTS),
        rankings().stream().flatMap(Ranking::verifications).toList(),
        placeboInDoubt() || wantsHold() ? Math.min(0.9, progress) : progress);
  }

  /** The latest measurements behind a curve. */
  public List<Measurement> measurements(Point point, Target target, int limit) {
    PointModel model = entries.evidence().point(point.name(), point.kind());
    return model == null ? List.of() : model.measurements(target, limit);
  }

  /** What each target that has a curve still needs, over all points. */
  public Map<Target, Need> needs() {
    if (needs == null) {
      Map<Target, Need> merged = new HashMap<>();
      rankings().forEach(ranking -> ranking.needs().forEach((target, need) -> merged.merge(target, need, Need::and)));
      needs = merged;
    }
    return needs;
  }

  /** Whether any point's curves wait for more placebos. */
  public boolean placeboInDoubt() {
    return rankings().stream().anyMatch(ranking -> ranking.placebo().isInDoubt());
  }

  /** Whether the placebos have failed at any point, whose gains only real slowdowns can then tell. */
  public boolean placeboFailed() {
    return rankings().stream().anyMatch(ranking -> !ranking.placebo().isTrusted());
  }

  /** Whether they have failed at every point, so that virtual speedups would only disturb the program. */
  public boolean placeboFailedEverywhere() {
    return placeboFailed() && rankings().stream().noneMatch(ranking -> ranking.placebo().isTrusted());
  }

  /** Whether it is still to be shown if a clock sets the pace. */
  public boolean wantsHold() {
    return rankings().stream().anyMatch(Ranking::wantsHold);
  }

  OrdinaryProfile ordinary() {
    return entries.evidence().ordinary;
  }

  long batchRuns() {
    return entries.evidence().batchRuns();
  }

  long batchRuns(Target target, double speedup) {
    return entries.evidence().batchPoints().mapToLong(point -> point.added(target, speedup)).sum();
  }

  long batchBaselines() {
    return entries.evidence().batchPoints().mapToLong(PointModel::batchBaselines).sum();
  }

  private List<Ranking> rankings() {
    if (rankings == null) {
      int cores = runs.isEmpty() ? Integer.MAX_VALUE : runs.get(runs.size() - 1).cores();
      rankings = entries.evidence().reportedPoints()
          .map(point -> new Ranking(point, ordinary(), sourceFiles, cores, gcShare())).toList();
    }
    return rankings;
  }

  /** A run that is still going, or was killed, has only its windows to go by. */
  private double gcShare() {
    double share = runNanos >= windowNanos ? runGcNanos / Math.max(1, runNanos) : windowGcNanos / Math.max(1, windowNanos);
    return Statistics.clamp(share, 0, 1);
  }
}
