package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifCalls;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.context.WeakTable;
import dev.whatif.runtime.internal.points.Arguments;
import dev.whatif.runtime.internal.points.Continuations;
import dev.whatif.runtime.internal.points.Futures;
import dev.whatif.runtime.internal.points.Futures.Outcome;
import dev.whatif.runtime.internal.points.OpenSpans;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.threads.SlowPath.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The calls of progress points that complete after they return: when their future does, or when their caller's continuation
 * is resumed. They wait beside that object, so the program has no listener or wrapper that it could notice.
 */
final class PendingCalls {
  private static final int MAX_WAITING = 1 << 18;

  /** A call, and those that began to wait for the same object before it. */
  private static final class Call {
    final Point point;
    final int role;
    long start = WhatifHooks.NO_SPAN;
    OpenSpans.@Nullable Span held;
    @Nullable Arguments arguments;
    @Nullable Call earlier;
    int depth;

    Call(Point point, int role) {
      this.point = point;
      this.role = role;
    }
  }

  private final WeakTable<Call> waiting = new WeakTable<>();
  private final Listener listener;
  private final SlowPath slow;

  PendingCalls(Listener listener, SlowPath slow) {
    this.listener = listener;
    this.slow = slow;
  }

  /** Takes an event of {@link WhatifCalls} on a thread that is marked busy. */
  void handle(ThreadState thread, int event, @Nullable Object subject, @Nullable Point point, int role) {
    switch (event) {
      case WhatifCalls.RETURN_FUTURE -> returnFuture(thread, subject, point, role);
      case WhatifCalls.ENTER_SUSPENDING -> continuationsOf(thread).add(null);
      case WhatifCalls.START_SUSPENDING -> startSuspending(thread, subject, point, role);
      case WhatifCalls.RETURN_SUSPENDING, WhatifCalls.THROW_SUSPENDING -> {
        List<@Nullable Object> continuations = continuationsOf(thread);
        Object continuation = continuations.isEmpty() ? null : continuations.remove(continuations.size() - 1);
        Call call = continuation == null || WhatifCalls.isSuspended(subject) ? null : takeLatest(continuation);
        if (call != null && event == WhatifCalls.RETURN_SUSPENDING) {
          finish(thread, call);
        }
      }
      default -> {
        if (subject != null && waiting.size() > 0 && waiting.get(subject, null) != null) {
          settle(thread, subject, event == WhatifCalls.COMPLETE_FUTURE ? Futures.outcomeOf(subject)
              : event == WhatifCalls.RESUME ? Outcome.SUCCEEDED : Outcome.FAILED);
        }
      }
    }
  }

  private void returnFuture(ThreadState thread, @Nullable Object future, @Nullable Point point, int role) {
    long start = role == WhatifCalls.TIME ? thread.popCall(WhatifHooks.NO_SPAN) : WhatifHooks.NO_SPAN;
    if (point == null) {
      return;
    }
    Call call = newCall(thread, point, role, start);
    Outcome outcome = future == null ? Outcome.SUCCEEDED : Futures.outcomeOf(future);
    if (future != null && outcome == Outcome.PENDING) {
      await(future, call);
      // It may have completed before the call was there to be found.
      settle(thread, future, Futures.outcomeOf(future));
    } else if (future != null && outcome == Outcome.UNSEEN && role == WhatifCalls.TIME) {
      point.giveUpTiming(future.getClass());
    } else if (outcome != Outcome.FAILED) {
      finish(thread, call);
    }
  }

  private void startSuspending(ThreadState thread, @Nullable Object continuation, @Nullable Point point, int role) {
    if (point == null || continuation == null || Continuations.isResuming(continuation)) {
      thread.arguments = null;
      return;
    }
    if (role == WhatifCalls.OPEN) {
      thread.busy = false;
      listener.reach(thread, Event.OPEN, point);
      return;
    }
    List<@Nullable Object> continuations = continuationsOf(thread);
    // A function has one entry for each of its points, and those are the last.
    int entry = continuations.lastIndexOf(null);
    thread.busy = false;
    long start = role == WhatifCalls.TIME ? slow.take(thread, Event.BEGIN, null, 0) : WhatifHooks.NO_SPAN;
    thread.busy = true;
    // Another thread may resume the caller before this one has returned.
    Call call = newCall(thread, point, role, start);
    if (entry >= 0 && await(continuation, call)) {
      continuations.set(entry, continuation);
    }
  }

  private static Call newCall(ThreadState thread, Point point, int role, long start) {
    Call call = new Call(point, role);
    call.start = start;
    if (role == WhatifCalls.CLOSE) {
      call.held = thread.openSpan;
      call.arguments = thread.takeArguments();
    }
    return call;
  }

  private static List<@Nullable Object> continuationsOf(ThreadState thread) {
    if (thread.continuations == null) {
      thread.continuations = new ArrayList<>();
    }
    return thread.continuations;
  }

  /** Returns false if too many wait. */
  private boolean await(Object awaited, Call call) {
    if (!WhatifCalls.awaiting) {
      WhatifCalls.awaiting = true;
    }
    waiting.update(awaited, null, earlier -> {
      if ((earlier == null ? waiting.size() : earlier.depth) >= MAX_WAITING) {
        return earlier;
      }
      call.earlier = earlier;
      call.depth = earlier == null ? 1 : earlier.depth + 1;
      return call;
    });
    return call.depth > 0;
  }

  private @Nullable Call takeLatest(Object awaited) {
    @Nullable Call[] taken = {null};
    waiting.updateIfPresent(awaited, null, latest -> {
      taken[0] = latest;
      return latest.earlier;
    });
    return taken[0];
  }

  private void settle(ThreadState thread, Object awaited, Outcome outcome) {
    Call call = outcome == Outcome.PENDING ? null : waiting.remove(awaited, null);
    for (; call != null && outcome == Outcome.SUCCEEDED; call = call.earlier) {
      finish(thread, call);
    }
  }

  private void finish(ThreadState thread, Call call) {
    thread.busy = false;
    if (call.role == WhatifCalls.VISIT) {
      listener.visit(thread, call.point);
    } else if (call.role == WhatifCalls.CLOSE) {
      OpenSpans.Span own = thread.openSpan;
      thread.openSpan = call.held;
      thread.arguments = call.arguments;
      listener.reach(thread, Event.CLOSE, call.point);
      thread.openSpan = own;
    } else if (call.point.isTimed()) {
      slow.take(thread, Event.END, call.point, call.start);
    }
    thread.busy = true;
  }
}
