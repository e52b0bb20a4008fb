package dev.whatif.spark.internal.driver;

import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.spark.internal.replay.Executor;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Sorts the scheduler's events and the executors' reports into rounds. Times are the driver's, in nanoseconds. */
public final class Rounds {
  /** A round with more tasks than this is cut in two. */
  static final int MAX_TASKS = 50_000;
  /** Profiling ends when this many tasks await their replay, which bounds the driver's memory. */
  static final int MAX_HELD_TASKS = 4 * MAX_TASKS;

  private record Closed(Round round, long at) {}

  private final Schedule schedule;
  private final LongSupplier ticks;
  private final Map<String, Executor> executors = new HashMap<>();
  private final Set<Integer> runningJobs = new HashSet<>();
  private final Map<Long, Round> byOrder = new HashMap<>();
  private final Queue<Closed> closed = new ArrayDeque<>();
  private @Nullable Round open;
  private Order order = Order.STOP;
  private int highestStage = -1;
  private long latest;
  private int heldTasks;
  private boolean overrun;
  private boolean first = true;
  private boolean stopped;

  /** {@code ticks} is a monotonic clock, for the patience with reports. */
  Rounds(Schedule schedule, LongSupplier ticks) {
    this.schedule = schedule;
    this.ticks = ticks;
  }

  public void executorAdded(String id, int slots) {
    executors.put(id, new Executor(slots, Executor.NEVER, Executor.NEVER));
  }

  public void executorRemoved(String id, long time) {
    executors.computeIfPresent(id, (key, was) -> new Executor(was.slots(), was.added(), time));
  }

  /** Jobs with the same signature are repeats of each other. */
  public void jobStarted(int id, String name, int signature, int lastStage, long time) {
    if (stopped) {
      return;
    }
    runningJobs.add(id);
    highestStage = Math.max(highestStage, lastStage);
    if (open == null) {
      open(schedule.roundFor(name, signature, time));
    } else if (open.order.activity() == Order.Activity.EXPERIMENT) {
      cut(open, time);
    } else {
      open.alone = false;
    }
  }

  public void jobEnded(int id, long time) {
    runningJobs.remove(id);
    if (open != null && runningJobs.isEmpty()) {
      close(open, time);
    }
  }

  public void stageSubmitted(Stage stage) {
    if (open != null) {
      open.stages.put(stage.id(), stage);
    }
  }

  public void stageCompleted(Stage.Id id, long time) {
    if (open != null) {
      open.completed.put(id, time);
    }
  }

  public void taskEnded(Task task) {
    executors.computeIfPresent(task.executor(),
        (key, was) -> new Executor(was.slots(), Math.min(was.added(), task.launched()), was.removed()));
    // A task that outlives its stage, such as the loser of a speculation, has held nothing up.
    if (open != null && open.stages.containsKey(task.stage()) && !open.completed.containsKey(task.stage())) {
      heldTasks += open.tasks.putIfAbsent(task.id(), task) == null ? 1 : 0;
      latest = Math.max(latest, task.finished());
      if (heldTasks >= MAX_HELD_TASKS) {
        overrun = true;
        stop();
      } else if (open.tasks.size() >= MAX_TASKS) {
        cut(open, latest);
      }
    }
  }

  /** Null if the stage's job has not been announced yet. */
  @Nullable Order orderFor(int stage) {
    if (stopped) {
      return Order.STOP;
    }
    return stage <= highestStage ? order : null;
  }

  void add(Report report) {
    for (Report.Part part : report.parts()) {
      Round round = byOrder.get(part.order());
      if (round != null) {
        round.add(part);
      }
    }
    for (Report.End end : report.ends()) {
      Round round = byOrder.get(end.order());
      if (round != null) {
        round.add(end);
      }
    }
  }

  /** The oldest closed round, once its reports are in or it has waited this long for them. Nothing changes it any more. */
  @Nullable Round poll(long patienceNanos) {
    Closed oldest = closed.peek();
    if (oldest == null || (ticks.getAsLong() - oldest.at() < patienceNanos && !oldest.round().isReported())) {
      return null;
    }
    Round round = closed.remove().round();
    heldTasks -= round.tasks.size();
    Round rest = round.rest;
    if (rest != null) {
      byOrder.replaceAll((id, each) -> each.equals(round) ? rest : each);
    }
    byOrder.values().removeIf(round::equals);
    return round;
  }

  /** Ends the open round with its last finished task, and opens no other. */
  void stop() {
    stopped = true;
    if (open != null) {
      open.alone = false;
      close(open, latest);
    }
  }

  boolean isOver() {
    return stopped && closed.isEmpty();
  }

  boolean wasOverrun() {
    return overrun;
  }

  int slots() {
    return executors.values().stream().mapToInt(Executor::slots).sum();
  }

  private void open(Round round) {
    open = round;
    order = round.order;
    byOrder.put(round.order.id(), round);
  }

  private void cut(Round round, long time) {
    round.alone = false;
    close(round, time);
    Round rest = schedule.restOfRound(time);
    round.rest = rest;
    round.stages.values().stream().filter(stage -> !round.completed.containsKey(stage.id()))
        .forEach(stage -> rest.stages.put(stage.id(), stage));
    open(rest);
  }

  private void close(Round round, long time) {
    if (first && !round.tasks.isEmpty()) {
      // The wait for the first executor, which starting the agent lengthens, is no part of the profile.
      first = false;
      round.start = round.tasks.values().stream().mapToLong(Task::launched).min().orElseThrow();
    }
    round.close(time, executors);
    executors.values().removeIf(executor -> executor.removed() != Executor.NEVER);
    closed.add(new Closed(round, ticks.getAsLong()));
    open = null;
  }
}
