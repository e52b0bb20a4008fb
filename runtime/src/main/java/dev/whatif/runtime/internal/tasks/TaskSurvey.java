package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.experiment.Bench;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A survey that also tells which task each sample fell into. For the agent's thread. */
final class TaskSurvey {
  record Stretch(Survey survey, List<Report.Part> parts) {}

  private final Bench bench;
  /** By thread, then by start. */
  private final Map<Long, NavigableMap<Long, Task>> tasks = new HashMap<>();
  private boolean running;
  private long start;

  TaskSurvey(Bench bench) {
    this.bench = bench;
    bench.surveyor().tally().showChargesTo(this::charge);
  }

  boolean isRunning() {
    return running;
  }

  /** How long the current stretch has lasted. */
  long nanos() {
    return System.nanoTime() - start;
  }

  void start() {
    if (!running) {
      bench.surveyor().start();
      running = true;
      start = System.nanoTime();
    }
  }

  /** Ends the stretch, in which these tasks ran. */
  Stretch stop(Collection<Task> seen) {
    long end = System.nanoTime();
    running = false;
    seen.forEach(task -> tasks.computeIfAbsent(task.thread, first -> new TreeMap<>()).put(task.start, task));
    Survey survey = bench.surveyor().stop();
    tasks.clear();
    List<Report.Part> parts = new ArrayList<>();
    seen.forEach(task -> parts.add(task.drain(start, end)));
    return new Stretch(survey, parts);
  }

  private void charge(Target sampled, long thread, long at, long cpuNanos, long waitNanos) {
    NavigableMap<Long, Task> ofThread = tasks.get(thread);
    Map.Entry<Long, Task> latest = ofThread == null ? null : ofThread.floorEntry(at);
    if (latest == null || !latest.getValue().wasRunningAt(at)) {
      return;
    }
    if (bench.options().targets().isEmpty() || bench.weaver().isNamed(sampled)) {
      latest.getValue().add(sampled, cpuNanos, waitNanos);
    }
    Target method = sampled.wholeMethod();
    if (sampled.isLine() && bench.weaver().isNamed(method)) {
      latest.getValue().add(method, cpuNanos, waitNanos);
    }
  }
}
