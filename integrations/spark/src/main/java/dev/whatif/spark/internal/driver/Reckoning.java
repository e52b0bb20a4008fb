package dev.whatif.spark.internal.driver;

import static dev.whatif.runtime.internal.tasks.Report.GROUPS;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.spark.internal.replay.Executor;
import dev.whatif.spark.internal.replay.Replay;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out what each speedup of each target would have taken off a surveyed round. Every task earns its delay by its own
 * samples, and a replay settles the delays. This assumes that tasks wait for each other only where stages end.
 */
final class Reckoning {
  private static final int MAX_TARGETS = 24;
  private static final int ALL_GROUPS = -1;

  private final Round round;
  private final List<Task> tasks;
  private final Replay replay;
  private final long[] lengths;
  private final long nanos;

  Reckoning(Round round, Replay replay) {
    this.round = round;
    this.replay = replay;
    tasks = round.timeline().tasks();
    lengths = replay.lengths(round::undisturbedNanos);
    nanos = replay.nanosWith(lengths);
  }

  Savings at(List<Double> speedups) {
    Map<Target, Savings.Row> rows = new HashMap<>();
    reaches().entrySet().stream().sorted(Map.Entry.comparingByValue(Comparator.reverseOrder())).limit(MAX_TARGETS)
        .forEach(large -> rows.put(large.getKey(), rowOf(large.getKey(), large.getValue(), speedups)));
    return new Savings(nanos, lockShare(), rows);
  }

  /** Of the tasks' time or, if that is more, of the round's length, which a few stragglers at a lock can decide. */
  private double lockShare() {
    double[] waits = tasks.stream().mapToDouble(task -> (double) round.seen(task).lockNanos).toArray();
    double ofTasks = Arrays.stream(waits).sum() / (double) Math.max(1, Arrays.stream(lengths).sum());
    Arrays.setAll(waits, i -> Math.min(waits[i], (double) lengths[i]));
    return Math.min(1, Math.max(ofTasks, saved(waits, 1) / (double) Math.max(1, nanos)));
  }

  /** Each target's time spread over the slots, and its longest time in one task of each stage. */
  private Map<Target, Double> reaches() {
    double slots = Math.max(1, round.timeline().executors().values().stream().mapToInt(Executor::slots).sum());
    Map<Target, Double> reaches = new HashMap<>();
    Map<Stage.Id, Map<Target, Double>> longest = new HashMap<>();
    for (Task task : tasks) {
      Map<Target, Double> inStage = longest.computeIfAbsent(task.stage(), first -> new HashMap<>());
      round.seen(task).times.forEach((target, time) -> {
        reaches.merge(target, (double) time.nanos() / slots, Double::sum);
        inStage.merge(target, (double) time.nanos(), Double::max);
      });
    }
    longest.values().forEach(inStage -> inStage.forEach((target, most) -> reaches.merge(target, most, Double::sum)));
    return reaches;
  }

  private Savings.Row rowOf(Target target, double reachNanos, List<Double> speedups) {
    Savings.Row row = new Savings.Row(speedups.size());
    row.reachNanos = reachNanos;
    double[] own = ownNanos(target, ALL_GROUPS);
    for (double inTask : own) {
      row.targetNanos += inTask;
    }
    double[] saved = speedups.stream().mapToDouble(speedup -> saved(own, speedup)).toArray();
    for (int group = 0; group < GROUPS; group++) {
      double[] without = ownNanos(target, group);
      for (int i = 0; i < saved.length; i++) {
        row.nanos[group][i] = GROUPS * saved[i] - (GROUPS - 1) * saved(without, speedups.get(i));
      }
    }
    return row;
  }

  private double saved(double[] own, double speedup) {
    long[] shorter = new long[lengths.length];
    for (int i = 0; i < shorter.length; i++) {
      shorter[i] = lengths[i] - (long) (speedup * own[i]);
    }
    return (double) (nanos - replay.nanosWith(shorter));
  }

  /** The target's time in each task. What no survey saw of a task is like the rest of it or, failing that, like its stage. */
  private double[] ownNanos(Target target, int leftOut) {
    double[] own = new double[tasks.size()];
    Map<Stage.Id, double[]> inStage = new HashMap<>();
    for (int i = 0; i < own.length; i++) {
      Round.Seen seen = round.seen(tasks.get(i));
      own[i] = sampledNanos(seen, target, leftOut);
      double[] sums = inStage.computeIfAbsent(tasks.get(i).stage(), first -> new double[2]);
      sums[0] += own[i];
      sums[1] += (double) seen.sampledNanos;
    }
    for (int i = 0; i < own.length; i++) {
      Task task = tasks.get(i);
      double[] stage = inStage.getOrDefault(task.stage(), new double[2]);
      double share = isGuessed(round, task) ? stage[0] / Math.max(1, stage[1])
          : own[i] / (double) Math.max(1, round.seen(task).sampledNanos);
      own[i] = Math.min((double) lengths[i], own[i] + share * (double) unseenNanos(round, task));
    }
    return own;
  }

  private static double sampledNanos(Round.Seen seen, Target target, int leftOut) {
    Report.Time time = seen.times.get(target);
    if (time == null) {
      return 0;
    }
    double cpu = (double) (time.nanos() - time.waitNanos);
    if (leftOut != ALL_GROUPS) {
      cpu = (cpu - (double) time.cpuNanos[leftOut]) * GROUPS / (GROUPS - 1);
    }
    // Code that needs less of a core also waits less for one.
    return cpu * (seen.end == null ? 1 : seen.end.cores().stretch()) + (double) time.waitNanos;
  }

  static long unseenNanos(Round round, Task task) {
    Round.Seen seen = round.seen(task);
    return Math.max(0, (seen.end == null ? task.nanos() : seen.end.nanos()) - seen.sampledNanos);
  }

  /** Whether most of the task went unseen. */
  static boolean isGuessed(Round round, Task task) {
    return unseenNanos(round, task) > round.seen(task).sampledNanos;
  }
}
