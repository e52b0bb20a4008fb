package dev.whatif.spark.internal.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A stage as a replay needs it: what it waits for, and the driver's time around its tasks, which no speedup shortens. */
final class Step {
  final int index;
  /** Places in the timeline's tasks. */
  final List<Integer> tasks = new ArrayList<>();
  final List<Step> next = new ArrayList<>();
  int awaits;
  /** From the end of what it waits for until its tasks can start. */
  long lead;
  /** From its last task's end to its own. */
  long tail;

  private final Stage stage;
  private long ready;
  private long lastFinish;
  private long end;

  private Step(int index, Stage stage, Timeline timeline) {
    this.index = index;
    this.stage = stage;
    ready = Math.max(timeline.start(), stage.submitted());
    lastFinish = ready;
    end = Math.max(ready, timeline.completed().getOrDefault(stage.id(), timeline.end()));
  }

  static List<Step> allOf(Timeline timeline) {
    List<Step> steps = new ArrayList<>();
    Map<Stage.Id, Step> byId = new HashMap<>();
    for (Stage stage : timeline.stages()) {
      steps.add(new Step(steps.size(), stage, timeline));
      byId.put(stage.id(), steps.get(steps.size() - 1));
    }
    long busyUntil = Long.MIN_VALUE;
    for (int i = 0; i < timeline.tasks().size(); i++) {
      Task task = timeline.tasks().get(i);
      Step step = Objects.requireNonNull(byId.get(task.stage()));
      // With every slot free, a late first launch is the driver's doing.
      if (step.tasks.isEmpty() && busyUntil <= step.ready) {
        step.ready = Math.max(step.ready, task.launched());
      }
      step.tasks.add(i);
      step.lastFinish = Math.max(step.lastFinish, task.finished());
      busyUntil = Math.max(busyUntil, task.finished());
    }
    link(steps, timeline.start());
    return steps;
  }

  private static void link(List<Step> steps, long start) {
    Map<Integer, Step> latestAttempt = new HashMap<>();
    NavigableMap<Long, Step> byEnd = new TreeMap<>();
    for (Step step : steps) {
      long submitted = step.stage.submitted();
      List<Step> before = new ArrayList<>();
      for (int number : step.stage.parents()) {
        Step parent = latestAttempt.get(number);
        if (parent != null && parent.end <= submitted) {
          before.add(parent);
        }
      }
      // Spark does not know why the program submits a job, so the stage that had just ended is taken for the cause.
      Map.Entry<Long, Step> latest = byEnd.floorEntry(submitted);
      if (before.isEmpty() && latest != null) {
        before.add(latest.getValue());
      }
      before.forEach(cause -> cause.next.add(step));
      step.awaits = before.size();
      step.lead = step.ready - before.stream().mapToLong(cause -> cause.end).max().orElse(start);
      step.tail = Math.max(0, step.end - step.lastFinish);
      latestAttempt.put(step.stage.id().number(), step);
      byEnd.put(step.end, step);
    }
  }
}
