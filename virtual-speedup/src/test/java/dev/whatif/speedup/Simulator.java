package dev.whatif.speedup;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.Semaphore;
import java.util.function.LongUnaryOperator;

/** A discrete-event machine with cores and time slices. Its tasks are real threads, of which one runs at a time. */
final class Simulator implements Machine {
  private static final long SLICE = 2_000_000;
  private static final long MIN_SPIN = 500;

  private record Event(long time, long order, Runnable action) {}

  private static final class Over extends RuntimeException {}

  final class Task {
    private final Semaphore turn = new Semaphore(0);
    private long cpuTime;
    private long sliceUsed;
  }

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
  private final Deque<Task> runQueue = new ArrayDeque<>();
  private final List<Task> tasks = new ArrayList<>();
  private final Semaphore finished = new Semaphore(0);
  private LongUnaryOperator sharedDelayAt = time -> 0;
  private int idleCores;
  private long now;
  private long order;
  private Task current;
  private Task next;
  private volatile boolean over;
  private volatile Throwable failure;

  Simulator(int cores) {
    idleCores = cores;
  }

  /** Lets a spin go on while the shared delay grows, which saves a switch of real threads for each turn of its loop. */
  void watch(SharedClock clock) {
    sharedDelayAt = clock::delayAt;
  }

  void spawn(Runnable body) {
    Task task = new Task();
    tasks.add(task);
    Thread thread = new Thread(() -> {
      try {
        awaitTurn(task);
        body.run();
        block();
      } catch (Over ended) {
        return;
      } catch (RuntimeException | Error e) {
        failure = e;
        finished.release();
      }
    });
    thread.setDaemon(true);
    thread.start();
    wake(task);
  }

  /** Runs until a task calls {@link #stop}. */
  void run() {
    nextTask().turn.release();
    finished.acquireUninterruptibly();
    over = true;
    tasks.forEach(task -> task.turn.release());
    if (failure != null) {
      throw new AssertionError(failure);
    }
  }

  void stop() {
    finished.release();
    throw new Over();
  }

  Task current() {
    return current;
  }

  void at(long time, Runnable action) {
    events.add(new Event(time, order++, action));
  }

  void compute(long nanos) {
    Task task = current;
    for (long left = nanos; left > 0;) {
      long step = Math.min(left, SLICE - task.sliceUsed);
      at(now + step, () -> next = task);
      switchTasks();
      left -= step;
      used(task, step);
    }
  }

  void sleep(long nanos) {
    Task task = current;
    at(now + nanos, () -> wake(task));
    block();
  }

  /** Gives up the core until {@link #wake}. */
  void block() {
    releaseCore();
    switchTasks();
  }

  void wake(Task task) {
    runQueue.add(task);
    dispatch();
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public long cpuTime() {
    return current.cpuTime;
  }

  @Override
  public void spin(long nanos) {
    Task task = current;
    long start = now;
    keepSpinning(task, start + nanos - sharedDelayAt.applyAsLong(start), start + SLICE - task.sliceUsed, nanos);
    switchTasks();
    used(task, now - start);
  }

  @Override
  public void rest(long nanos, boolean mayPark) {
    sleep(Math.max(nanos, MIN_SPIN));
  }

  private void keepSpinning(Task task, long untilVirtualTime, long sliceEnd, long step) {
    at(Math.min(sliceEnd, now + Math.max(step, MIN_SPIN)), () -> {
      long left = untilVirtualTime - (now - sharedDelayAt.applyAsLong(now));
      if (left <= 0 || now == sliceEnd) {
        next = task;
      } else {
        keepSpinning(task, untilVirtualTime, sliceEnd, left);
      }
    });
  }

  private void used(Task task, long nanos) {
    task.cpuTime += nanos;
    task.sliceUsed += nanos;
    if (task.sliceUsed == SLICE) {
      task.sliceUsed = 0;
      if (!runQueue.isEmpty()) {
        runQueue.add(task);
        block();
      }
    }
  }

  private void releaseCore() {
    current.sliceUsed = 0;
    idleCores++;
    dispatch();
  }

  private void dispatch() {
    while (idleCores > 0 && !runQueue.isEmpty()) {
      Task task = runQueue.poll();
      idleCores--;
      at(now, () -> next = task);
    }
  }

  private Task nextTask() {
    next = null;
    while (next == null) {
      Event event = events.remove();
      now = event.time();
      event.action().run();
    }
    current = next;
    return current;
  }

  private void switchTasks() {
    Task task = current;
    if (nextTask() != task) {
      current.turn.release();
      awaitTurn(task);
    }
  }

  private void awaitTurn(Task task) {
    task.turn.acquireUninterruptibly();
    if (over) {
      throw new Over();
    }
  }
}
