package dev.whatif.analysis.internal.runs;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where one process spent its time, by its surveys and by its probes. Only the largest targets are kept. */
final class Times {
  private static final int KEPT = 50;
  /** A target that was not kept has less than this, so a smaller change cannot be told. */
  private static final double SMALLEST_CHANGE = 1.0 / KEPT;
  /** Like runs have moved no more than this share of their time to other targets. */
  private static final double TOLERANCE = 0.1;
  /** The time that counts as one independent sample. */
  private static final double SAMPLE_NANOS = 2e6;
  private static final double ENOUGH_NANOS = 25 * SAMPLE_NANOS;
  private static final double STANDARD_ERRORS = 3;
  /** A probe sees only a few short windows, so only a gross change counts. */
  private static final double PROBED_CHANGE = 0.2;
  private static final double PROBED_RATIO = 2;
  private static final int ENOUGH_WINDOWS = 3;

  private record Sampled(double cpu, double all) {
    static final Sampled NONE = new Sampled(0, 0);

    Sampled plus(Sampled other) {
      return new Sampled(cpu + other.cpu, all + other.all);
    }
  }

  private record Probed(double own, double nanos, long windows) {
    Probed plus(Probed other) {
      return new Probed(own + other.own, nanos + other.nanos, windows + other.windows);
    }
  }

  private record Change(Target target, double earlier, double newest) {
    double size() {
      return Math.abs(earlier - newest);
    }

    Difference describe() {
      String process = target.process().isEmpty() ? "" : "[" + target.process() + "] ";
      return new Difference(Difference.Kind.PROFILE,
          process + target + ": " + Math.round(100 * earlier) + "% against " + Math.round(100 * newest) + "% now");
    }
  }

  /** A way to divide the time up. */
  private record View(ToDoubleFunction<Sampled> part, ToDoubleFunction<Times> whole) {}

  /** Idle threads' waits or a busy library can each dwarf a change in the rest, so no one view will do. */
  private static final List<View> VIEWS = List.of(new View(Sampled::all, Times::allNanos),
      new View(Sampled::all, times -> times.inScope.all), new View(Sampled::cpu, times -> times.inScope.cpu));

  private final Map<Target, Sampled> sampled = new HashMap<>();
  private final Map<Target, Probed> probed = new HashMap<>();
  private Sampled inScope = Sampled.NONE;
  private double cpuNanos;

  void add(Survey survey, UnaryOperator<Target> shared) {
    cpuNanos += (double) survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      Sampled time = new Sampled((double) share.cpuNanos(), (double) share.cpuNanos() + (double) share.waitNanos());
      sampled.merge(shared.apply(share.target()), time, Sampled::plus);
      inScope = inScope.plus(time);
    }
    if (sampled.size() > 2 * KEPT) {
      Set<Target> largest = largest(Sampled::all);
      largest.addAll(largest(Sampled::cpu));
      sampled.keySet().retainAll(largest);
    }
  }

  private Set<Target> largest(ToDoubleFunction<Sampled> part) {
    return sampled.entrySet().stream().sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(part).reversed()))
        .limit(KEPT).map(Map.Entry::getKey).collect(Collectors.toCollection(HashSet::new));
  }

  void add(Target target, Window baseline, UnaryOperator<Target> shared) {
    Probed before = probed.get(target);
    if (baseline.nanos() > 0 && (before != null || probed.size() < KEPT)) {
      Probed time = new Probed((double) baseline.targetNanos(), (double) baseline.nanos(), 1);
      probed.merge(before != null ? target : shared.apply(target), time, Probed::plus);
    }
  }

  void add(Times run) {
    run.sampled.forEach((target, time) -> sampled.merge(target, time, Sampled::plus));
    run.probed.forEach((target, time) -> probed.merge(target, time, Probed::plus));
    inScope = inScope.plus(run.inScope);
    cpuNanos += run.cpuNanos;
  }

  private double allNanos() {
    return Math.max(cpuNanos, inScope.cpu) + inScope.all - inScope.cpu;
  }

  /** Whether a difference would show. */
  boolean isComparableTo(Times other) {
    return areSurveyed(other) || probed.keySet().stream().anyMatch(other.probed::containsKey);
  }

  private boolean areSurveyed(Times other) {
    return Math.min(allNanos(), other.allNanos()) >= ENOUGH_NANOS;
  }

  /** Null unless they are shown to differ. */
  @Nullable Difference differenceFrom(Times newest) {
    for (View view : VIEWS) {
      List<Change> changes = sampledChanges(newest, view);
      Map<Boolean, Double> moved = changes.stream()
          .collect(Collectors.partitioningBy(change -> change.earlier < change.newest, Collectors.summingDouble(Change::size)));
      if (moved.values().stream().anyMatch(share -> share > TOLERANCE)) {
        return largestOf(changes);
      }
    }
    return largestOf(probedChanges(newest));
  }

  private static @Nullable Difference largestOf(List<Change> changes) {
    return changes.stream().max(Comparator.comparingDouble(Change::size).thenComparing(change -> change.target.toString()))
        .map(Change::describe).orElse(null);
  }

  /** The changes that sampling does not explain. */
  private List<Change> sampledChanges(Times newest, View view) {
    double then = view.whole.applyAsDouble(this);
    double now = view.whole.applyAsDouble(newest);
    if (then <= 0 || now <= 0) {
      return List.of();
    }
    Set<Target> targets = new HashSet<>(sampled.keySet());
    targets.addAll(newest.sampled.keySet());
    return targets.stream().map(target -> new Change(target, part(target, view) / then, newest.part(target, view) / now))
        .filter(change -> {
          double share = (change.earlier * then + change.newest * now) / (then + now);
          double error = Math.sqrt(share * (1 - share) * SAMPLE_NANOS * (1 / then + 1 / now));
          return change.size() > Math.max(SMALLEST_CHANGE, STANDARD_ERRORS * error);
        }).toList();
  }

  private double part(Target target, View view) {
    return view.part.applyAsDouble(sampled.getOrDefault(target, Sampled.NONE));
  }

  private List<Change> probedChanges(Times newest) {
    int enough = areSurveyed(newest) ? ENOUGH_WINDOWS : 1;
    return probed.entrySet().stream().<Change>mapMulti((entry, changes) -> {
      Probed then = entry.getValue();
      Probed now = newest.probed.get(entry.getKey());
      if (now != null && Math.min(then.windows, now.windows) >= enough) {
        changes.accept(new Change(entry.getKey(), then.own / then.nanos, now.own / now.nanos));
      }
    }).filter(change -> change.size() > PROBED_CHANGE
        && Math.max(change.earlier, change.newest) > PROBED_RATIO * Math.min(change.earlier, change.newest)).toList();
  }
}
