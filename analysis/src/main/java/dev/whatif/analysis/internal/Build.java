package dev.whatif.analysis.internal;

import dev.whatif.analysis.Measurement;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pooled runs of one build of one program. */
public final class Build {
  private static final int HOTSPOTS = 10;
  private static final int MAX_NOTES = 1000;

  private record PointId(String name, PointKind kind) {}

  private final List<RunStart> runs = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<PointId, PointModel> points = new HashMap<>();
  private final Map<Target, String> sourceFiles = new HashMap<>();
  private final OrdinaryProfile ordinary = new OrdinaryProfile();
  private final Verifier verifier = new Verifier();
  private String latestGuess = "";
  private long experiments;
  private long batchRuns;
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
      ordinary.add(survey);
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
    experiments++;
    Target target = experiment.target();
    double slowdown = 0;
    Set<PointModel> visited = new LinkedHashSet<>();
    for (Window window : experiment.windows()) {
      slowdown = Math.max(slowdown, window.slowdown());
      windowNanos += (double) window.nanos();
      windowGcNanos += (double) window.gcNanos();
      ordinary.elapse((double) window.nanos());
      if (target != null && window.targetNanos() > 0) {
        ordinary.seen(target);
      }
      for (Reading reading : window.readings()) {
        latestGuess = Reading.isGuess(reading.point()) ? reading.point() : latestGuess;
        batchRuns += reading.kind() == PointKind.RUN_TIME ? 1 : 0;
        visited.add(points.computeIfAbsent(new PointId(reading.point(), reading.kind()), id -> new PointModel(id.name, id.kind)));
      }
    }
    if (target != null && experiment.sourceFile() != null) {
      sourceFiles.put(target, experiment.sourceFile());
    }
    for (PointModel point : visited) {
      if (slowdown == 0) {
        point.add(experiment.run(), target, experiment.windows());
      } else if (target != null) {
        verifier.add(target, point, slowdown, experiment.windows());
      }
    }
  }

  /** How many experiments were added. */
  public long experiments() {
    return experiments;
  }

  /** The findings. The awaited targets have had no experiment yet, and count against being settled. */
  public Result result(List<String> firstNotes, Set<Target> awaited) {
    Map<Target, Need> known = needs();
    double progress = known.values().stream().mapToDouble(Need::progress).sum()
        / Math.max(1, known.size() + awaited.stream().filter(target -> !known.containsKey(target)).count());
    return new Result(
        runs.stream().sorted(Comparator.comparingLong(RunStart::epochMillis)).toList(), experiments,
        Stream.concat(firstNotes.stream(), notes.stream()).toList(), gcShare(), rankings().stream().map(Ranking::point).toList(),
        ordinary.hottest(HOTSPOTS), verifier.verifications(), placeboInDoubt() ? Math.min(0.9, progress) : progress);
  }

  /** The latest measurements behind a curve. */
  public List<Measurement> measurements(Point point, Target target, int limit) {
    PointModel model = points.get(new PointId(point.name(), point.kind()));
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

  OrdinaryProfile ordinary() {
    return ordinary;
  }

  long batchRuns() {
    return batchRuns;
  }

  long batchRuns(Target target, double speedup) {
    return batchPoints().mapToLong(point -> point.added(target, speedup)).sum();
  }

  long batchBaselines() {
    return batchPoints().mapToLong(PointModel::batchBaselines).sum();
  }

  private Stream<PointModel> batchPoints() {
    return points.values().stream().filter(point -> point.kind() == PointKind.RUN_TIME);
  }

  private List<Ranking> rankings() {
    if (rankings == null) {
      // A point that whatif chose gives way to a later choice, and to any that the user marked.
      boolean marked = points.keySet().stream().anyMatch(id -> !Reading.isGuess(id.name()));
      rankings = points.values().stream()
          .filter(point -> !Reading.isGuess(point.name()) || (!marked && point.name().equals(latestGuess)))
          .sorted(Comparator.comparing(PointModel::name).thenComparing(PointModel::kind))
          .map(point -> new Ranking(point, ordinary, sourceFiles, gcShare())).toList();
    }
    return rankings;
  }

  /** A run that is still going, or was killed, has only its windows to go by. */
  private double gcShare() {
    double share = runNanos >= windowNanos ? runGcNanos / Math.max(1, runNanos) : windowGcNanos / Math.max(1, windowNanos);
    return Statistics.clamp(share, 0, 1);
  }
}
