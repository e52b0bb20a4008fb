package dev.whatif.analysis.internal;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The surveys and experiments that count, added up. */
final class Evidence {
  private record PointId(String name, PointKind kind) {}

  final OrdinaryProfile ordinary = new OrdinaryProfile();

  private final Map<PointId, PointModel> points = new HashMap<>();
  private String latestGuess = "";
  private long batchRuns;

  void add(Entry entry) {
    if (entry instanceof Experiment experiment) {
      add(experiment);
    } else if (entry instanceof Survey survey) {
      ordinary.add(survey);
    }
  }

  private void add(Experiment experiment) {
    Target target = experiment.target();
    Set<PointModel> visited = new LinkedHashSet<>();
    for (Window window : experiment.windows()) {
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
    visited.forEach(point -> point.add(experiment.run(), target, experiment.windows()));
  }

  @Nullable PointModel point(String name, PointKind kind) {
    return points.get(new PointId(name, kind));
  }

  /** By name, then by kind. A point that whatif chose gives way to a later choice, and to any that the user marked. */
  Stream<PointModel> reportedPoints() {
    boolean marked = points.keySet().stream().anyMatch(id -> !Reading.isGuess(id.name()));
    return points.values().stream()
        .filter(point -> !Reading.isGuess(point.name()) || (!marked && point.name().equals(latestGuess)))
        .sorted(Comparator.comparing(PointModel::name).thenComparing(PointModel::kind));
  }

  Stream<PointModel> batchPoints() {
    return points.values().stream().filter(point -> point.kind() == PointKind.RUN_TIME);
  }

  long batchRuns() {
    return batchRuns;
  }
}
