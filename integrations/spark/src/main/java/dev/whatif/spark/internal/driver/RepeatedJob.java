package dev.whatif.spark.internal.driver;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Plan;
import dev.whatif.analysis.Planner;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Options;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The runs of one job. Once they prove alike, each is a window of an experiment, with a survey between two experiments. */
final class RepeatedJob {
  private static final int ALIKE_RUNS_NEEDED = 3;
  /** Two runs are alike if neither is this many times as long as the other. */
  private static final double ALIKE = 2;
  private static final int MAX_CANDIDATES = 6;
  private static final double MIN_SHARE = 0.05;

  /** An experiment whose windows are still to be handed out, or to come back. */
  private static final class Pending {
    final Plan plan;
    final List<Window> windows = new ArrayList<>();
    int given;
    int settled;

    Pending(Plan plan) {
      this.plan = plan;
    }
  }

  record Turn(@Nullable Target target, double speedup) {}

  final String name;

  private final Options options;
  private final Analysis analysis = new Analysis();
  private final Planner planner;
  private final Queue<Pending> pending = new ArrayDeque<>();
  private @Nullable Pending current;
  private Savings latest = new Savings(1, 0, Map.of());
  private List<Integer> shape = List.of();
  private List<Target> candidates = List.of();
  private int alikeRuns;

  RepeatedJob(String name, Options options) {
    this.name = name;
    this.options = options;
    planner = new Planner(analysis, options.speedups(), options.seed());
  }

  /** What its latest survey found. */
  Savings latest() {
    return latest;
  }

  /** The targets worth an experiment; none until its runs are alike. */
  List<Target> candidates() {
    return alikeRuns >= ALIKE_RUNS_NEEDED ? candidates : List.of();
  }

  /** Whether the last run was a window. */
  boolean isExperimenting() {
    return current != null;
  }

  boolean wantsExperiments() {
    return !options.surveyOnly() && !candidates().isEmpty() && !(options.untilSettled() && analysis.result().settled());
  }

  /** Plans an experiment, and returns the most that its pauses can cost. */
  long plan() {
    Pending next = new Pending(planner.next());
    current = next;
    pending.add(next);
    return (long) next.plan.speedups().stream().mapToDouble(speedup -> (double) latest.nanos() * speedup / (1 - speedup)).sum();
  }

  /** The planned experiment's next window; null after its last. */
  @Nullable Turn nextTurn() {
    if (current == null || current.given == current.plan.speedups().size()) {
      current = null;
      return null;
    }
    return new Turn(current.plan.target(), current.plan.speedups().get(current.given++));
  }

  void surveyed(Round round, Savings savings) {
    if (!round.isClean()) {
      alikeRuns = round.alone ? alikeRuns : 0;
      return;
    }
    boolean alike = round.shape().equals(shape) && isAlike(savings.nanos());
    alikeRuns = alike ? alikeRuns + 1 : 1;
    shape = round.shape();
    latest = savings;
    List<Map.Entry<Target, Savings.Row>> large = savings.rows().entrySet().stream()
        .filter(row -> row.getValue().targetNanos >= MIN_SHARE * (double) savings.nanos())
        .sorted(Comparator.comparingDouble(row -> -row.getValue().reachNanos)).limit(MAX_CANDIDATES).toList();
    List<Target> next = large.stream().map(Map.Entry::getKey).toList();
    candidates.stream().filter(target -> !next.contains(target)).forEach(planner::withdraw);
    large.forEach(row -> planner.offer(row.getKey(), row.getValue().targetNanos / (double) savings.nanos()));
    candidates = next;
  }

  private boolean isAlike(long nanos) {
    return (double) nanos < ALIKE * (double) latest.nanos() && ALIKE * (double) nanos > (double) latest.nanos();
  }

  boolean ranAsUsual(Round round) {
    return round.shape().equals(shape);
  }

  /**
   * Takes the oldest window that was handed out.
   *
   * @param window null if it was spoiled
   * @return the experiment's windows if it is complete now, or else none
   */
  List<Window> settle(@Nullable Window window) {
    Pending oldest = pending.element();
    if (window != null) {
      oldest.windows.add(window);
    }
    if (++oldest.settled < oldest.plan.speedups().size()) {
      return List.of();
    }
    pending.remove();
    if (oldest.windows.size() < 2 || oldest.windows.stream().noneMatch(Window::isBaseline)) {
      return List.of();
    }
    analysis.add(new Experiment("", oldest.plan.target(), null, 0, oldest.windows));
    return oldest.windows;
  }
}
