package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.tasks.Order.Activity;
import dev.whatif.runtime.internal.threads.Listener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Does what a scheduler orders for each stage, and reports on each task. The tasks' threads call {@link #begin}; all talk with
 * the scheduler is the agent's thread's, so a scheduler that does not answer holds a task up only briefly.
 */
final class TaskStudy implements Study {
  private static final long TICK_MILLIS = 250;
  private static final long ORDER_PATIENCE_NANOS = 2 * Ticker.SECOND;
  /** The scheduler may launch a task before it has told its listeners of the stage. */
  private static final long ASK_PATIENCE_NANOS = 10 * Ticker.SECOND;
  private static final long ASK_PAUSE_NANOS = 5 * Ticker.MILLISECOND;
  private static final long MIN_STRETCH_NANOS = 2 * Ticker.SECOND;
  private static final long MAX_STRETCH_NANOS = 10 * Ticker.SECOND;
  private static final double STRETCH_PER_UPTIME = 0.1;

  private final Bench bench;
  private final IntFunction<byte @Nullable []> orders;
  private final Consumer<Report> reports;
  private final Listener listener;
  private final TaskSurvey survey;
  private final LockWatch locks = new LockWatch(System.nanoTime());
  private final String backend;

  // Guarded by this.
  private final Set<Integer> wanted = new HashSet<>();
  private final Set<Integer> answered = new HashSet<>();
  private final Set<Task> surveyed = new HashSet<>();
  private final List<Task> endedInStretch = new ArrayList<>();
  private final List<Report.End> ends = new ArrayList<>();
  private Order order = new Order(Long.MIN_VALUE, Activity.SURVEY, null, 0, Map.of());
  private @Nullable TaskExperiment experiment;
  private boolean over;

  TaskStudy(Bench bench, Listener listener, IntFunction<byte @Nullable []> orders, Consumer<Report> reports, String backend) {
    this.listener = listener;
    this.bench = bench;
    this.orders = orders;
    this.reports = reports;
    survey = new TaskSurvey(bench);
    this.backend = backend;
    // Links what would otherwise hold the first task up.
    Wire.decode(Wire.encode(Order.STOP), Order.class);
  }

  /** The calling thread begins a task. It must run the result when the task ends. */
  Runnable begin(long id, int stage) {
    long arrival = System.nanoTime();
    Order given;
    TaskExperiment joined;
    synchronized (this) {
      if (!awaitOrder(stage, arrival) || order.activity() == Activity.NONE) {
        return () -> {};
      }
      given = order;
      joined = experiment;
    }
    return joined == null ? beginSurveyed(id, given, arrival) : beginInExperiment(id, given, arrival, joined);
  }

  private boolean awaitOrder(int stage, long since) {
    while (!over && !answered.contains(stage)) {
      long left = ORDER_PATIENCE_NANOS - (System.nanoTime() - since);
      if (left <= 0) {
        // Only a stage's first tasks wait.
        answered.add(stage);
        return false;
      }
      if (wanted.add(stage)) {
        notifyAll();
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException killed) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
    return !over && !wanted.contains(stage);
  }

  private Runnable beginSurveyed(long id, Order given, long arrival) {
    CoreTime cores = CoreTime.ofCurrentThread();
    Task task = new Task(id, given, Thread.currentThread().getId(), System.nanoTime());
    synchronized (this) {
      surveyed.add(task);
    }
    locks.add(task);
    return () -> {
      long now = System.nanoTime();
      task.end(now);
      locks.remove(task);
      CoreTime used = CoreTime.ofCurrentThread().since(cores);
      synchronized (this) {
        endedInStretch.add(task);
        ends.add(new Report.End(given.id(), id, task.start - arrival, now - task.start, 0, 0, used));
      }
    };
  }

  private Runnable beginInExperiment(long id, Order given, long arrival, TaskExperiment joined) {
    joined.enter();
    long virtualStart = joined.virtualTime();
    long start = System.nanoTime();
    return () -> {
      long virtualNanos = joined.virtualTime() - virtualStart;
      long nanos = System.nanoTime() - start;
      long targetNanos = joined.leave();
      long delay = given.speedup() == 0 ? 0 : Math.max(0, nanos - virtualNanos);
      synchronized (this) {
        if (!over && order.id() == given.id()) {
          ends.add(new Report.End(given.id(), id, start - arrival, nanos, delay, targetNanos, CoreTime.UNKNOWN));
        }
      }
    };
  }

  @Override
  public void conduct() throws Ticker.Stopped {
    try {
      while (true) {
        Integer stage = nextWanted();
        bench.ticker().sleep(0);
        locks.look(System.nanoTime());
        if (stage != null && !obey(stage)) {
          return;
        }
        if (!survey.isRunning()) {
          report();
        } else if (survey.nanos() > stretchNanos()) {
          report();
          survey.start();
        }
      }
    } finally {
      synchronized (this) {
        over = true;
        notifyAll();
      }
    }
  }

  /** A JVM that is killed loses its last stretch, and each stretch's end costs a gap. */
  private long stretchNanos() {
    return Math.max(MIN_STRETCH_NANOS, Math.min(MAX_STRETCH_NANOS, (long) (STRETCH_PER_UPTIME * bench.ticker().now())));
  }

  /** Makes the agent's thread look at its ticker. */
  synchronized void wake() {
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  private synchronized @Nullable Integer nextWanted() {
    if (wanted.isEmpty()) {
      try {
        wait(survey.isRunning() ? LockWatch.INTERVAL_MILLIS : TICK_MILLIS);
      } catch (InterruptedException e) {
        // Only the ticker stops this thread.
      }
    }
    return wanted.stream().findAny().orElse(null);
  }

  /** Returns false if there will be no more orders. */
  private boolean obey(int stage) throws Ticker.Stopped {
    Order next = ask(stage);
    if (next.activity() == Activity.SURVEY) {
      survey.start();
    } else if (survey.isRunning()) {
      report();
    }
    if (!next.probes().isEmpty()) {
      bench.weaver().probe(next.probes());
    }
    synchronized (this) {
      if (next.id() != order.id()) {
        answered.clear();
        if (experiment != null) {
          experiment.abandon();
        }
        experiment = next.activity() == Activity.EXPERIMENT ? new TaskExperiment(bench, listener, next) : null;
        order = next;
      }
      wanted.remove(stage);
      answered.add(stage);
      notifyAll();
    }
    return next.activity() != Activity.NONE;
  }

  /** With no answer, the last order stands. */
  private Order ask(int stage) throws Ticker.Stopped {
    long start = bench.ticker().now();
    for (long waited = 0; waited < ASK_PATIENCE_NANOS; waited = bench.ticker().now() - start) {
      byte[] reply = orders.apply(stage);
      if (reply != null) {
        return Wire.decode(reply, Order.class);
      }
      bench.ticker().sleep(ASK_PAUSE_NANOS + waited / 4);
    }
    synchronized (this) {
      return order;
    }
  }

  /** Ends the survey's stretch, if there is one, and sends what there is. */
  private void report() {
    List<Task> seen;
    List<Report.End> ended;
    synchronized (this) {
      seen = List.copyOf(surveyed);
      ended = List.copyOf(ends);
      endedInStretch.forEach(surveyed::remove);
      endedInStretch.clear();
      ends.clear();
    }
    Survey profile = null;
    List<Report.Part> parts = List.of();
    if (survey.isRunning()) {
      TaskSurvey.Stretch stretch = survey.stop(seen);
      profile = stretch.survey();
      parts = stretch.parts();
    }
    if (!parts.isEmpty() || !ended.isEmpty()) {
      reports.accept(new Report(backend, parts, ended, profile, List.of()));
    }
  }

  @Override
  public List<String> conclude() {
    report();
    return List.of();
  }
}
