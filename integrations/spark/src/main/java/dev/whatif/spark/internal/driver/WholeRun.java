package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.spark.internal.replay.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Adds rounds up to the application, so that unlike jobs count by their length and the time between them gains nothing. */
final class WholeRun {
  private static final int MAX_REPORTED = 40;
  private static final double MIN_SHARE = 0.005;

  private final List<Double> speedups;
  private final Map<Target, Savings.Row> rows = new HashMap<>();
  private Work work = new Work(0, 0);
  private long nanos;
  private long idleNanos;
  private double lockNanos;
  private long lastEnd = Long.MAX_VALUE;

  WholeRun(List<Double> speedups) {
    this.speedups = speedups;
  }

  /** Adds a round that would have lasted {@code length} without whatif, and that was like the one of these savings. */
  void add(Round round, long length, Savings like) {
    Timeline timeline = round.timeline();
    long idle = timeline.start() > lastEnd ? timeline.start() - lastEnd : 0;
    lastEnd = timeline.end();
    idleNanos += idle;
    nanos += idle + length;
    lockNanos += like.lockShare() * (double) length;
    work = work.plus(round.work());
    like.rows().forEach((target, row) ->
        rows.computeIfAbsent(target, first -> new Savings.Row(speedups.size())).add(row, length / (double) like.nanos()));
  }

  /** The share of the time in which no job ran. */
  double idleShare() {
    return idleNanos / (double) Math.max(1, nanos);
  }

  /** The share of the jobs' time that went to tasks' waits for each other's locks. */
  double lockShare() {
    return lockNanos / (double) Math.max(1, nanos - idleNanos);
  }

  boolean hasTasks() {
    return work.tasks() > 0;
  }

  /** Gives each large target an experiment for each group of samples. */
  void forEachExperiment(BiConsumer<Target, List<Window>> sink) {
    rows.entrySet().stream()
        .filter(entry -> hasTasks() && entry.getValue().targetNanos >= MIN_SHARE * (double) (nanos - idleNanos))
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue().reachNanos)).limit(MAX_REPORTED)
        .forEach(entry -> {
          for (double[] saved : entry.getValue().nanos) {
            sink.accept(entry.getKey(), windows(saved, (long) entry.getValue().targetNanos));
          }
        });
  }

  private List<Window> windows(double[] saved, long targetNanos) {
    List<Window> windows = new ArrayList<>(List.of(work.in("", 0, nanos, 0, targetNanos)));
    for (int i = 0; i < saved.length; i++) {
      double speedup = speedups.get(i);
      windows.add(work.in("", speedup, Math.max(1, nanos - (long) saved[i]),
          Work.reach(speedup, (double) targetNanos, (double) nanos), targetNanos));
    }
    return windows;
  }
}
