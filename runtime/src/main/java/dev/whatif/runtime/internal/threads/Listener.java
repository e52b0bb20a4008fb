package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.points.Lanes;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Signal;
import dev.whatif.speedup.Signals;
import dev.whatif.speedup.ThreadClock;
import dev.whatif.speedup.Visits;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Receives the hooks. Each one first tries a short path; all else goes through {@link #guarded}, which keeps the
 * agent from calling itself and its failures from the program.
 */
public final class Listener implements WhatifListener {
  private enum Event {
    SETTLE, MONITOR, SYNCHRONIZED, PARK, SLEEP, OBJECT_WAIT, IO, AFTER_WAIT, RESUMED, SIGNAL, ENTER, EXIT, VISIT, BEGIN, END,
    OPEN, CLOSE
  }

  private static final int VISITS_TO_EARN_A_LANE = 4096;

  private final Lanes lanes = new Lanes();
  private final Signals signals = new Signals();
  @SuppressWarnings("ThreadLocalUsage") // A JVM has one listener.
  private final ThreadLocal<ThreadState> states = new ThreadLocal<>() {
    @Override
    protected ThreadState initialValue() {
      return new ThreadState(signals);
    }
  };
  /** Stands in for a state that cannot be made. It is always busy, so hooks do nothing. */
  private final ThreadState unknown = new ThreadState(signals);
  private final SharedClock shared;
  private final Points points;
  private final Waits waits;
  private final VirtualThreads virtualThreads;
  private final Consumer<Throwable> onFailure;
  private @Nullable Predicate<Thread> leftAlone;

  public Listener(
      SharedClock shared, Points points, WaitSurvey survey, VirtualThreads virtualThreads, Consumer<Throwable> onFailure) {
    this.shared = shared;
    this.points = points;
    this.virtualThreads = virtualThreads;
    this.onFailure = onFailure;
    waits = new Waits(signals, survey);
    unknown.busy = true;
  }

  @Override
  public void sync() {
    ThreadState thread = state();
    ThreadClock clock = thread.clock;
    if (clock == null || thread.busy || !clock.trySettle()) {
      guarded(thread, Event.SETTLE, null, 0);
    }
    catchUpWithContext(thread);
  }

  /** A thread may stay in one region for good, and never wait. */
  private void catchUpWithContext(ThreadState thread) {
    if (thread.context != null && !thread.busy && thread.context.isBehind()) {
      guarded(thread, Event.RESUMED, null, 0);
    }
  }

  @Override
  public void monitorEntered() {
    enteredMonitor(Event.MONITOR);
  }

  @Override
  public void synchronizedEntered() {
    enteredMonitor(Event.SYNCHRONIZED);
  }

  @Override
  public void beforePark(long timeoutNanos) {
    beforeWait(Event.PARK, null, timeoutNanos);
  }

  @Override
  public void beforeSleep(long nanos) {
    beforeWait(Event.SLEEP, null, nanos);
  }

  @Override
  public void beforeObjectWait(Object monitor, long timeoutNanos) {
    beforeWait(Event.OBJECT_WAIT, monitor, timeoutNanos);
  }

  @Override
  public void beforeIo(@Nullable Object channel, int operation) {
    beforeWait(Event.IO, channel, operation);
  }

  @Override
  public void afterWait() {
    ThreadState thread = state();
    if (!thread.busy && thread.waitDepth > 0 && --thread.waitDepth == 0) {
      guarded(thread, Event.AFTER_WAIT, null, 0);
      if (thread.context != null && thread.context.isSet()) {
        guarded(thread, Event.RESUMED, null, 0);
      }
    }
  }

  @Override
  public void signal(Object waiter) {
    guarded(state(), Event.SIGNAL, waiter, 0);
  }

  @Override
  public void enter(int probe) {
    ThreadState thread = state();
    Visits visits = thread.visits;
    if (visits == null || thread.busy || !visits.tryEnter(probe)) {
      guarded(thread, Event.ENTER, null, probe);
      if (thread.visits != null && !thread.busy) {
        thread.visits.entered();
      }
    }
  }

  @Override
  public void exit(int probe) {
    ThreadState thread = state();
    Visits visits = thread.visits;
    if (visits != null && !thread.busy && !visits.tryExit()) {
      guarded(thread, Event.EXIT, null, System.nanoTime());
    }
  }

  @Override
  public void suspend(int probe) {
    Visits visits = state().visits;
    if (visits != null && visits.suspend()) {
      exit(probe);
    }
  }

  @Override
  public void resume(int probe) {
    Visits visits = state().visits;
    if (visits != null && visits.resume()) {
      enter(probe);
    }
  }

  @Override
  public void visit(int point) {
    visit(state(), points.get(point));
  }

  @Override
  public void visit(String point) {
    ThreadState thread = state();
    Point named = thread.named;
    if (named == null || !named.name().equals(point)) {
      named = points.throughput(point);
      thread.named = named;
    }
    visit(thread, named);
  }

  @Override
  public void beginCall() {
    ThreadState thread = state();
    if (!thread.busy) {
      thread.pushCall(guarded(thread, Event.BEGIN, null, 0));
    }
  }

  @Override
  public void endCall(int point) {
    ThreadState thread = state();
    if (!thread.busy) {
      guarded(thread, Event.END, points.get(point), thread.popCall(WhatifHooks.NO_SPAN));
    }
  }

  @Override
  public void abandonCall() {
    ThreadState thread = state();
    if (!thread.busy) {
      thread.popCall(WhatifHooks.NO_SPAN);
    }
  }

  @Override
  public void open(int point) {
    guarded(state(), Event.OPEN, points.get(point), 0);
  }

  @Override
  public void close(int point) {
    guarded(state(), Event.CLOSE, points.get(point), 0);
  }

  @Override
  public long spanStart() {
    return guarded(state(), Event.BEGIN, null, 0);
  }

  @Override
  public void spanEnd(String point, long start) {
    guarded(state(), Event.END, points.latency(point), start);
  }

  /** Lets threads wait for those of other JVMs; null stops that. */
  public void setPeers(@Nullable Peers peers) {
    waits.peers = peers;
  }

  /** These threads get no clock, so they never pause. Call it before the hooks are on. */
  public void leaveAlone(Predicate<Thread> threads) {
    leftAlone = threads;
  }

  /** What the calling thread has been let off because no pause may be long. */
  public long forgivenNanos() {
    ThreadClock clock = state().clock;
    return clock == null ? 0 : clock.forgivenNanos();
  }

  /** How many waits the calling thread has begun. */
  int waitsBegun() {
    return state().waitsBegun;
  }

  /** An error here would keep the program from unparking a thread or releasing a lock, neither of which needs memory. */
  ThreadState state() {
    try {
      return states.get();
    } catch (VirtualMachineError programsOwn) {
      return unknown;
    }
  }

  private void visit(ThreadState thread, @Nullable Point point) {
    if (point == null || thread.busy || Thread.currentThread() instanceof AgentThread) {
      return;
    }
    if (thread.lane != Lanes.SHARED && WhatifHooks.experimenting == null) {
      // Leaves the thread's state unwritten, since it may share a cache line with another thread's.
      point.countIn(thread.lane);
      return;
    }
    catchUpWithContext(thread);
    // The point may lie in a class of the JDK that counting itself calls.
    thread.busy = true;
    try {
      ThreadClock clock = thread.clock;
      if (WhatifHooks.experimenting == null || thread.waitDepth > 0
          || (clock != null && !clock.hasDeferred() && !point.wantsEdge() && clock.trySettle())) {
        count(thread, point);
        return;
      }
    } finally {
      thread.busy = false;
    }
    guarded(thread, Event.VISIT, point, 0);
  }

  private void count(ThreadState thread, Point point) {
    if (thread.lane != Lanes.SHARED) {
      point.countIn(thread.lane);
      return;
    }
    point.count();
    if (++thread.sharedVisits % VISITS_TO_EARN_A_LANE == 0) {
      thread.lane = lanes.claim();
    }
  }

  private void enteredMonitor(Event event) {
    ThreadState thread = state();
    ThreadClock clock = thread.clock;
    if (clock == null || thread.busy || !clock.tryEnteredMonitor(event == Event.MONITOR)) {
      guarded(thread, event, null, 0);
    }
  }

  private void beforeWait(Event event, @Nullable Object subject, long value) {
    ThreadState thread = state();
    if (!thread.busy) {
      guarded(thread, event, subject, value);
      thread.waitDepth++;
      thread.waitsBegun++;
    }
  }

  private long guarded(ThreadState thread, Event event, @Nullable Object subject, long value) {
    // Whatever happens inside a wait, such as a lock in a socket's read, is part of that wait.
    if (thread.busy || thread.ignored || thread.waitDepth > 0) {
      return WhatifHooks.NO_SPAN;
    }
    thread.busy = true;
    try {
      ThreadClock clock = thread.clock != null ? thread.clock : meet(thread);
      return clock == null ? WhatifHooks.NO_SPAN : handle(thread, clock, event, subject, value);
    } catch (VirtualMachineError programsOwn) {
      // The program is out of stack or memory, and will find that out for itself.
      return WhatifHooks.NO_SPAN;
    } catch (Throwable failure) {
      onFailure.accept(failure);
      return WhatifHooks.NO_SPAN;
    } finally {
      thread.busy = false;
    }
  }

  private @Nullable ThreadClock meet(ThreadState thread) {
    Thread current = Thread.currentThread();
    if (current.getName() == null) {
      // A native thread that is attaching runs its own constructor.
      return null;
    }
    if (AgentThread.is(current) || VirtualThreads.isCarrier(current) || (leftAlone != null && leftAlone.test(current))) {
      thread.ignored = true;
      return null;
    }
    thread.key = System.identityHashCode(current);
    thread.virtual = VirtualThreads.isVirtual(current);
    if (thread.virtual) {
      virtualThreads.running(current);
    }
    Signal start = signals.latest(~thread.key);
    ThreadClock clock = new ThreadClock(shared, start);
    thread.clock = clock;
    thread.visits = clock.visits();
    return clock;
  }

  private long handle(ThreadState thread, ThreadClock clock, Event event, @Nullable Object subject, long value) {
    switch (event) {
      case SETTLE -> clock.settle();
      case MONITOR -> clock.enteredMonitor(true);
      case SYNCHRONIZED -> clock.enteredMonitor(false);
      case PARK -> waits.begin(thread, clock, Waits.Kind.PARK, thread.key, value);
      case SLEEP -> waits.begin(thread, clock, Waits.Kind.SLEEP, 0, value);
      case OBJECT_WAIT -> waits.begin(thread, clock, Waits.Kind.MONITOR, System.identityHashCode(subject), value);
      case IO -> waits.beginIo(thread, clock, subject, (int) value);
      case AFTER_WAIT -> {
        waits.end(thread, clock);
        if (thread.virtual) {
          virtualThreads.running(Thread.currentThread());
        }
      }
      case SIGNAL -> {
        // A start has its own key, so that an old unpark is never taken for it.
        boolean start = subject instanceof Thread other && !other.isAlive();
        int key = System.identityHashCode(subject);
        signals.post(clock.signal(start ? ~key : key));
        if (start && subject instanceof Thread other && VirtualThreads.isVirtual(other)) {
          virtualThreads.running(other);
        }
      }
      case RESUMED -> Objects.requireNonNull(thread.context).resumed();
      case ENTER -> clock.visits().enter((int) value);
      case EXIT -> clock.visits().exit(value);
      default -> {
        return progress(thread, clock, event, (Point) subject, value);
      }
    }
    return WhatifHooks.NO_SPAN;
  }

  private static long progress(ThreadState thread, ThreadClock clock, Event event, @Nullable Point point, long start) {
    if (clock.hasDeferred()) {
      clock.charge();
    }
    if (event != Event.BEGIN && event != Event.OPEN && clock.mayOwe()) {
      clock.settle();
    }
    long now = clock.read();
    if (point == null) {
      return now;
    }
    if (event == Event.OPEN) {
      thread.openSpan = point.openSpans().open(now, thread.openSpan);
      return now;
    }
    if (event == Event.VISIT) {
      point.count();
    } else {
      long began = event == Event.CLOSE ? point.openSpans().close(thread.openSpan) : start;
      if (began == WhatifHooks.NO_SPAN) {
        return now;
      }
      point.countSpan(Math.max(0, now - began));
    }
    point.offerEdge(clock.realTime(), now);
    return now;
  }

  ThreadLocal<ThreadState> states() {
    return states;
  }

  ThreadState inertState() {
    return unknown;
  }

  VirtualThreads virtualThreads() {
    return virtualThreads;
  }
}
