package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.spark.internal.replay.Executor;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import dev.whatif.spark.internal.replay.Timeline;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stretch in which the cluster is busy under one order: usually one job, or all those that overlap. */
final class Round {
  /** What its executor said of a task. */
  static final class Seen {
    final Map<Target, Report.Time> times = new HashMap<>();
    long sampledNanos;
    long lockNanos;
    Report.@Nullable End end;
  }

  private static final Seen UNSEEN = new Seen();

  final Order order;
  /** The job that began it, if that is one whose repeats are followed. */
  final @Nullable RepeatedJob job;
  final Map<Stage.Id, Stage> stages = new LinkedHashMap<>();
  final Map<Stage.Id, Long> completed = new HashMap<>();
  final Map<Long, Task> tasks = new HashMap<>();
  long start;
  /** Whether it is one whole job, and nothing else ran. */
  boolean alone = true;
  /** The round that goes on where this one was cut. */
  @Nullable Round rest;

  private final Map<Long, Seen> seen = new HashMap<>();
  private @Nullable Timeline timeline;

  Round(Order order, @Nullable RepeatedJob job, long start) {
    this.order = order;
    this.job = job;
    this.start = start;
  }

  void close(long end, Map<String, Executor> executors) {
    Map<String, Executor> used = new HashMap<>();
    tasks.values().forEach(task -> used.computeIfAbsent(task.executor(), executors::get));
    timeline = new Timeline(start, end, List.copyOf(stages.values()), completed,
        tasks.values().stream().sorted(Comparator.comparingLong(Task::launched).thenComparingLong(Task::id)).toList(), used);
  }

  Timeline timeline() {
    if (timeline == null) {
      throw new IllegalStateException("the round is still open");
    }
    return timeline;
  }

  void add(Report.Part part) {
    Seen task = recordOf(part.task());
    task.sampledNanos += part.nanos();
    task.lockNanos += part.lockNanos();
    part.times().forEach((target, time) -> task.times.computeIfAbsent(target, first -> new Report.Time()).add(time));
  }

  void add(Report.End end) {
    recordOf(end.task()).end = end;
  }

  /** Executors keep an order for a whole stage, so reports still name this round's when it has been cut. */
  private Seen recordOf(long task) {
    return rest == null || tasks.containsKey(task) ? seen.computeIfAbsent(task, first -> new Seen()) : rest.recordOf(task);
  }

  Seen seen(Task task) {
    return seen.getOrDefault(task.id(), UNSEEN);
  }

  /** Whether every task that succeeded has been reported on. */
  boolean isReported() {
    return tasks.values().stream().allMatch(task -> !task.succeeded() || seen(task).end != null);
  }

  /** Whether it can be compared with another run of its job. */
  boolean isClean() {
    return alone && !tasks.isEmpty() && isReported() && tasks.values().stream().allMatch(Task::succeeded);
  }

  /** Equal for rounds that ran the same stages. */
  List<Integer> shape() {
    return stages.values().stream().map(Stage::signature).sorted().toList();
  }

  /** A task's real length, less the time for which whatif kept it waiting for its order. */
  long undisturbedNanos(Task task) {
    Report.End end = seen(task).end;
    return Math.max(0, task.nanos() - (end == null ? 0 : end.setUpNanos()));
  }

  Work work() {
    List<Task> done = tasks.values().stream().filter(Task::succeeded).toList();
    return new Work(done.size(), done.stream().mapToLong(Task::records).sum());
  }
}
