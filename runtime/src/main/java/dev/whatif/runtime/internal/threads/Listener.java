package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.points.Arguments;
import dev.whatif.runtime.internal.points.Lanes;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.threads.SlowPath.Event;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Signals;
import dev.whatif.speedup.ThreadClock;
import dev.whatif.speedup.Visits;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Receives the hooks. Each one first tries a short path, and leaves all else to the {@link SlowPath}. */
public final class Listener implements WhatifListener {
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
  private final ThreadLocals others = new ThreadLocals(states);
  /** Stands in for a state that cannot be made. It is always busy, so hooks do nothing. */
  private final ThreadState unknown = new ThreadState(signals);
  private final Points points;
  private final Waits waits;
  private final VirtualThreads virtualThreads;
  private final SlowPath slow;
  private final Consumer<Throwable> onFailure;
  private final AtomicReference<@Nullable PendingCalls> pendingCalls = new AtomicReference<>();

  public Listener(
      SharedClock shared, Points points, WaitSurvey survey, VirtualThreads virtualThreads, Consumer<Throwable> onFailure) {
    this.points = points;
    this.virtualThreads = virtualThreads;
    this.onFailure = onFailure;
    waits = new Waits(signals, survey);
    slow = new SlowPath(shared, signals, waits, virtualThreads, onFailure);
    unknown.busy = true;
  }

  @Override
  public void sync() {
    ThreadState thread = state();
    ThreadClock clock = thread.clock;
    if (clock == null || thread.busy || !clock.trySettle()) {
      slow.take(thread, Event.SETTLE, null, 0);
    }
    catchUpWithContext(thread);
  }

  /** A thread may stay in one region for good, and never wait. */
  private void catchUpWithContext(ThreadState thread) {
    if (thread.context != null && !thread.busy && thread.context.isBehind()) {
      slow.take(thread, Event.RESUMED, null, 0);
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
  public void unmounted(Thread virtual) {
    ThreadState thread = virtual.getState() == Thread.State.BLOCKED ? others.stateOf(virtual) : null;
    if (thread != null && thread.clock != null) {
      VirtualBlocks.unmounted(thread, thread.clock);
    }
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
      slow.take(thread, Event.AFTER_WAIT, null, 0);
      if (thread.context != null && thread.context.isSet()) {
        slow.take(thread, Event.RESUMED, null, 0);
      }
    }
  }

  @Override
  public void signal(Object waiter) {
    slow.take(state(), Event.SIGNAL, waiter, 0);
  }

  @Override
  public void enter(int probe) {
    ThreadState thread = state();
    Visits visits = thread.visits;
    if (visits == null || thread.busy || !visits.tryEnter(probe)) {
      slow.take(thread, Event.ENTER, null, probe);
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
      slow.take(thread, Event.EXIT, null, System.nanoTime());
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
      thread.pushCall(slow.take(thread, Event.BEGIN, null, 0));
    }
  }

  @Override
  public void endCall(int point) {
    ThreadState thread = state();
    if (!thread.busy) {
      slow.take(thread, Event.END, points.get(point), thread.popCall(WhatifHooks.NO_SPAN));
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
    reach(state(), Event.OPEN, points.get(point));
  }

  @Override
  public void close(int point) {
    reach(state(), Event.CLOSE, points.get(point));
  }

  /** A BEGIN or an END, which uses up the arguments that came before it. */
  void reach(ThreadState thread, Event event, @Nullable Point point) {
    if (!thread.busy) {
      slow.take(thread, event, point, 0);
      thread.arguments = null;
    }
  }

  @Override
  public void argument(long key) {
    ThreadState thread = state();
    if (thread.busy) {
      return;
    }
    try {
      if (thread.arguments == null) {
        thread.arguments = new Arguments();
      }
      thread.arguments.add(key);
    } catch (VirtualMachineError programsOwn) {
      // The program is out of stack or memory, and will find that out for itself.
    }
  }

  @Override
  public void onCall(int event, @Nullable Object subject, int point, int role) {
    ThreadState thread = state();
    if (thread.busy) {
      return;
    }
    // A future's own methods take locks, whose hooks must do nothing.
    thread.busy = true;
    try {
      pendingCalls().handle(thread, event, subject, points.get(point), role);
    } catch (VirtualMachineError programsOwn) {
      // The program is out of stack or memory, and will find that out for itself.
    } catch (Throwable failure) {
      onFailure.accept(failure);
    } finally {
      thread.busy = false;
    }
  }

  /** Made on first use, since most programs have no such points. */
  private PendingCalls pendingCalls() {
    if (pendingCalls.get() == null) {
      pendingCalls.compareAndSet(null, new PendingCalls(this, slow));
    }
    return Objects.requireNonNull(pendingCalls.get());
  }

  @Override
  public long spanStart() {
    return slow.take(state(), Event.BEGIN, null, 0);
  }

  @Override
  public void spanEnd(String point, long start) {
    slow.take(state(), Event.END, points.latency(point), start);
  }

  /** Lets threads wait for those of other JVMs; null stops that. */
  public void setPeers(@Nullable Peers peers) {
    waits.peers = peers;
  }

  /** These threads get no clock, so they never pause. Call it before the hooks are on. */
  public void leaveAlone(Predicate<Thread> threads) {
    slow.leftAlone = threads;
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

  void visit(ThreadState thread, @Nullable Point point) {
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
    slow.take(thread, Event.VISIT, point, 0);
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
    if (clock == null || thread.busy || VirtualBlocks.hasUnmounted(thread, clock)
        || !clock.tryEnteredMonitor(event == Event.MONITOR)) {
      slow.take(thread, event, null, 0);
    }
  }

  private void beforeWait(Event event, @Nullable Object subject, long value) {
    ThreadState thread = state();
    if (!thread.busy) {
      slow.take(thread, event, subject, value);
      thread.waitDepth++;
      thread.waitsBegun++;
    }
  }

  ThreadLocals locals() {
    return others;
  }

  ThreadState inertState() {
    return unknown;
  }

  VirtualThreads virtualThreads() {
    return virtualThreads;
  }
}
