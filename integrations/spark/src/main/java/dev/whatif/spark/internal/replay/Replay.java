package dev.whatif.spark.internal.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToLongFunction;

/**
 * How long a timeline would have lasted with other lengths of its tasks. Spark hands a task to the slot that is free first in
 * real time, so sums of delays by executor would mislead: the tasks are handed out again, in their real order, to the slots
 * that are free first in virtual time. A stage ends with its last task.
 */
public final class Replay {
  /** Tasks are taken to be tied to their executors only if that explains this much more of the real length. */
  private static final double BETTER_FIT = 0.03;

  private final Timeline timeline;
  private final List<Step> steps;
  private final int[] stepOf;
  private final int[] executorOf;
  private final List<Executor> executors = new ArrayList<>();
  private final boolean pinned;
  private final long replayed;

  public Replay(Timeline timeline) {
    this.timeline = timeline;
    steps = Step.allOf(timeline);
    List<Task> tasks = timeline.tasks();
    stepOf = new int[tasks.size()];
    steps.forEach(step -> step.tasks.forEach(task -> stepOf[task] = step.index));
    executorOf = new int[tasks.size()];
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < tasks.size(); i++) {
      Task task = tasks.get(i);
      executorOf[i] = places.computeIfAbsent(task.executor(), first -> {
        executors.add(timeline.executors().getOrDefault(first, new Executor(1, task.launched(), Executor.NEVER)));
        return executors.size() - 1;
      });
    }
    long[] real = lengths(Task::nanos);
    long free = new Play(real, false).run();
    long tied = new Play(real, true).run();
    pinned = Math.abs(tied - timeline.nanos()) + BETTER_FIT * timeline.nanos() < Math.abs(free - timeline.nanos());
    replayed = pinned ? tied : free;
  }

  /** A length for each of the timeline's tasks, in their order. */
  public long[] lengths(ToLongFunction<Task> length) {
    return timeline.tasks().stream().mapToLong(length).toArray();
  }

  /** The real length, less what a replay gains from these lengths. What a replay cannot explain thus stays as it was. */
  public long nanosWith(long[] lengths) {
    return Math.max(1, timeline.nanos() - (replayed - new Play(lengths, pinned).run()));
  }

  /** By how much a replay of the real lengths misses the real length. */
  public long misfitNanos() {
    return Math.abs(replayed - timeline.nanos());
  }

  private record Event(long at, int order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return at != other.at ? Long.compare(at, other.at) : Integer.compare(order, other.order);
    }
  }

  /** Slots that take tasks from one queue. */
  private static final class Pool {
    final Queue<Integer> waiting = new PriorityQueue<>();
    int free;
  }

  private final class Play {
    private final long[] lengths;
    private final boolean tied;
    private final List<Pool> pools = new ArrayList<>();
    private final Queue<Event> events = new PriorityQueue<>();
    private final int[] awaits = steps.stream().mapToInt(step -> step.awaits).toArray();
    private final int[] unfinished = steps.stream().mapToInt(step -> step.tasks.size()).toArray();
    private int posted;
    private long now;
    private long end;

    Play(long[] lengths, boolean tied) {
      this.lengths = lengths;
      this.tied = tied;
    }

    long run() {
      boolean oneSurvives = executors.stream().anyMatch(executor -> executor.removed() == Executor.NEVER);
      for (Executor executor : executors) {
        if (tied || pools.isEmpty()) {
          pools.add(new Pool());
        }
        Pool pool = pools.get(pools.size() - 1);
        post(executor.added() - timeline.start(), () -> release(pool, executor.slots()));
        if (!tied && oneSurvives && executor.removed() != Executor.NEVER) {
          post(executor.removed() - timeline.start(), () -> release(pool, -executor.slots()));
        }
      }
      steps.stream().filter(step -> step.awaits == 0).forEach(step -> post(step.lead, () -> open(step)));
      for (Event event; (event = events.poll()) != null; ) {
        now = event.at();
        event.action().run();
      }
      return end;
    }

    private void post(long at, Runnable action) {
      events.add(new Event(Math.max(now, at), posted++, action));
    }

    private void open(Step step) {
      if (step.tasks.isEmpty()) {
        post(now + step.tail, () -> close(step));
      }
      for (int task : step.tasks) {
        poolOf(task).waiting.add(task);
        release(poolOf(task), 0);
      }
    }

    private Pool poolOf(int task) {
      return pools.get(tied ? executorOf[task] : 0);
    }

    private void release(Pool pool, int slots) {
      for (pool.free += slots; pool.free > 0 && !pool.waiting.isEmpty(); pool.free--) {
        int task = pool.waiting.remove();
        post(now + Math.max(0, lengths[task]), () -> finish(task));
      }
    }

    private void finish(int task) {
      Step step = steps.get(stepOf[task]);
      if (--unfinished[step.index] == 0) {
        post(now + step.tail, () -> close(step));
      }
      release(poolOf(task), 1);
    }

    private void close(Step step) {
      end = now;
      for (Step next : step.next) {
        if (--awaits[next.index] == 0) {
          post(now + next.lead, () -> open(next));
        }
      }
    }
  }
}
