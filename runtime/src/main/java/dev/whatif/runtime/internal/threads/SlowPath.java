package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Signal;
import dev.whatif.speedup.Signals;
import dev.whatif.speedup.ThreadClock;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a hook's event to the thread's clock. It keeps the agent from calling itself, and its failures from the program. */
final class SlowPath {
  enum Event {
    SETTLE, MONITOR, SYNCHRONIZED, PARK, SLEEP, OBJECT_WAIT, IO, AFTER_WAIT, RESUMED, SIGNAL, ENTER, EXIT, VISIT, BEGIN, END,
    OPEN, CLOSE
  }

  @Nullable Predicate<Thread> leftAlone;
  private final SharedClock shared;
  private final Signals signals;
  private final Waits waits;
  private final VirtualThreads virtualThreads;
  private final Consumer<Throwable> onFailure;

  SlowPath(SharedClock shared, Signals signals, Waits waits, VirtualThreads virtualThreads, Consumer<Throwable> onFailure) {
    this.shared = shared;
    this.signals = signals;
    this.waits = waits;
    this.virtualThreads = virtualThreads;
    this.onFailure = onFailure;
  }

  /** Returns the virtual time for the events of progress points. */
  long take(ThreadState thread, Event event, @Nullable Object subject, long value) {
    // Whatever happens inside a wait, such as a lock in a socket's read, is part of that wait.
    if (thread.busy || thread.ignored || thread.waitDepth > 0) {
      return WhatifHooks.NO_SPAN;
    }
    thread.busy = true;
    try {
      ThreadClock clock = thread.clock != null ? thread.clock : meet(thread);
      long time = clock == null ? WhatifHooks.NO_SPAN : handle(thread, clock, event, subject, value);
      if (thread.virtual) {
        VirtualBlocks.restart(thread);
      }
      return time;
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
      case MONITOR, SYNCHRONIZED -> {
        clock.wasBlocked(VirtualBlocks.nanosOf(thread, clock));
        clock.enteredMonitor(event == Event.MONITOR);
      }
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
      thread.openSpan = point.openSpans().open(now, thread.openSpan, thread.arguments);
      return now;
    }
    if (event == Event.VISIT) {
      point.count();
    } else {
      long began = event == Event.CLOSE ? point.openSpans().close(thread.openSpan, thread.arguments) : start;
      if (began == WhatifHooks.NO_SPAN) {
        return now;
      }
      point.countSpan(Math.max(0, now - began));
    }
    point.offerEdge(clock.realTime(), now);
    return now;
  }
}
