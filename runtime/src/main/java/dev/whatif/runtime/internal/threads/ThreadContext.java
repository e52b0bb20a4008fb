package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.context.Contexts;
import dev.whatif.runtime.internal.context.Gate;
import dev.whatif.runtime.internal.context.Parcel;
import dev.whatif.runtime.internal.context.RegionNode;
import dev.whatif.runtime.internal.context.Trail;
import dev.whatif.runtime.internal.points.OpenSpans;
import dev.whatif.speedup.ThreadClock;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's context, as a stack of scopes. It tells the surveys of each change, and enters and leaves the armed target. */
final class ThreadContext {
  private static final @Nullable MethodHandle CARRIER = findCarrier();
  /** A visit is ended now and then, since windows must outlast visits and a region may last for good. */
  private static final long LONGEST_VISIT_NANOS = 2_000_000;
  private static final int STEPS_PER_CLOCK_READING = 8;

  /** What opened a scope, and so what closes it. */
  enum Kind { BLOCK, METHOD, TASK }

  /** A stretch of a thread's work. */
  static final class Scope {
    final ThreadContext owner;
    final @Nullable Scope outer;
    final Kind kind;
    final int depth;
    Context context;
    /** The region that it entered, if it did, and when. */
    @Nullable RegionNode region;
    long start = WhatifHooks.NO_SPAN;
    @Nullable Object traced;
    /** Whether the thread holds a task's spans meanwhile, and those that it held before. */
    boolean borrowsSpan;
    OpenSpans.@Nullable Span ownSpan;
    /** Another thread may set this, and the owner then finds out by and by. */
    boolean closed;
    /** Whether the program has closed it, and not only one around it. */
    boolean ended;

    Scope(ThreadContext owner, Kind kind, Context context) {
      this.owner = owner;
      this.kind = kind;
      this.context = context;
      outer = owner.top;
      depth = outer == null ? 1 : outer.depth + 1;
    }
  }

  final ThreadState thread;
  final Contexts contexts;
  final Listener listener;
  /** Set while a hook of a context runs on this thread. */
  boolean working;
  @Nullable Scope top;

  private final boolean virtual = VirtualThreads.isVirtual(Thread.currentThread());
  private Context current = Context.NONE;
  private @Nullable Trail trail;
  private int epoch;
  private int enteredProbe;
  private int seenProbe;
  private int steps;
  /** When the clock was first read in the current visit, or 0. */
  private long visitSeenAt;
  private int random = System.identityHashCode(this) | 1;

  ThreadContext(ThreadState thread, Contexts contexts, Listener listener) {
    this.thread = thread;
    this.contexts = contexts;
    this.listener = listener;
  }

  Context current() {
    return current;
  }

  boolean isExcluded() {
    return current.excluded;
  }

  /** Drops the scopes whose ends it has missed. */
  void catchUp() {
    if (epoch != contexts.epoch()) {
      epoch = contexts.epoch();
      top = null;
      show();
    }
    while (top != null && top.closed) {
      pop(top);
      show();
    }
  }

  /** {@link #show} must follow this and {@link #pop}. */
  Scope push(Kind kind, Context context) {
    top = new Scope(this, kind, context);
    return top;
  }

  Scope pushTask(Kind kind, Parcel parcel) {
    Scope scope = push(kind, ownExclusion() == null ? parcel.context() : parcel.context().excluding());
    scope.ownSpan = thread.openSpan;
    scope.borrowsSpan = true;
    thread.openSpan = parcel.span();
    return scope;
  }

  /** Closes a scope and all within it, or with null every scope but the thread's own exclusion. */
  void pop(@Nullable Scope last) {
    Scope kept = last == null ? ownExclusion() : null;
    for (Scope scope = top; scope != null && scope != kept; scope = scope == last ? null : top) {
      scope.closed = true;
      top = scope.outer;
      if (scope.borrowsSpan) {
        thread.openSpan = scope.ownSpan;
      }
    }
  }

  /** An exclusion outside all tasks, as a thread factory puts around a worker's loop. It holds for the tasks too. */
  private @Nullable Scope ownExclusion() {
    for (Scope scope = top; scope != null && scope.context.excluded; scope = scope.outer) {
      if (scope.outer == null && !scope.borrowsSpan && !scope.closed) {
        return scope;
      }
    }
    return null;
  }

  /** The innermost scope of a kind within the current task. */
  @Nullable Scope innermost(Kind kind) {
    Scope scope = top;
    while (scope != null && scope.kind != kind && scope.kind != Kind.TASK) {
      scope = scope.outer;
    }
    return scope != null && scope.kind == kind ? scope : null;
  }

  /** What a task that is submitted now takes along. A part of a forked task keeps the origin of the whole. */
  Parcel pack(boolean keepOrigin) {
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    Context context = keepOrigin || current.excluded ? current : current.from(contexts.sampleOrigin(current.origin, random));
    OpenSpans.Span span = thread.openSpan == null ? null : thread.openSpan.lend();
    return context == Context.NONE && span == null ? Parcel.EMPTY : new Parcel(context, span);
  }

  /** Makes the innermost scope's context the current one. */
  void show() {
    Context next = top == null ? Context.NONE : top.context;
    if (next != current) {
      current = next;
      leaveTrail();
      followTarget(enteredProbe != 0 && isVisitLong());
    }
  }

  /** Whether the thread has any context, and so must be {@link #resumed} after a wait. */
  boolean isSet() {
    return current != Context.NONE;
  }

  /** Whether a thread that stays in its context has missed the start of an experiment, or should begin a new visit. */
  boolean isBehind() {
    ThreadClock clock = thread.clock;
    return isSet() && (seenProbe != WhatifHooks.armed
        || (enteredProbe != 0 && (clock == null || !clock.inTarget() || isVisitLong())));
  }

  private boolean isVisitLong() {
    if (++steps % STEPS_PER_CLOCK_READING != 0) {
      return false;
    }
    long now = System.nanoTime();
    visitSeenAt = visitSeenAt == 0 ? now : visitSeenAt;
    return now - visitSeenAt > LONGEST_VISIT_NANOS;
  }

  /** Catches up with the armed target and, since a virtual thread may have moved, with the carrier. */
  void resumed() {
    if (!working) {
      if (virtual) {
        leaveTrail();
      }
      followTarget(true);
    }
  }

  private void leaveTrail() {
    Thread carrier = virtual ? carrier() : Thread.currentThread();
    if (trail == null || !trail.isOf(carrier)) {
      trail = contexts.trails.of(carrier);
    }
    trail.moveTo(current);
  }

  private void followTarget(boolean newVisit) {
    int probe = WhatifHooks.armed;
    Gate gate = contexts.gates.of(probe);
    boolean inside = gate != null && gate.target.inclusive() && gate.admits(current);
    boolean wasBusy = thread.busy;
    thread.busy = false;
    if (probe > 0 && (current.excluded || (enteredProbe == probe && (newVisit || !inside)))) {
      listener.exit(probe);
    }
    ThreadClock clock = thread.clock;
    if (inside && (enteredProbe != probe || newVisit || clock == null || !clock.inTarget())) {
      steps = 0;
      visitSeenAt = 0;
      listener.enter(probe);
    }
    thread.busy = wasBusy;
    seenProbe = probe;
    enteredProbe = inside ? probe : 0;
  }

  private static Thread carrier() {
    try {
      return (Thread) Objects.requireNonNull(CARRIER).invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static @Nullable MethodHandle findCarrier() {
    try {
      return MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup())
          .findStatic(Thread.class, "currentCarrierThread", MethodType.methodType(Thread.class));
    } catch (ReflectiveOperationException noVirtualThreads) {
      return null;
    }
  }
}
