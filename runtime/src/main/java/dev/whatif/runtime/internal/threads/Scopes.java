package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.context.Gate;
import dev.whatif.runtime.internal.context.Parcel;
import dev.whatif.runtime.internal.context.RegionNode;
import dev.whatif.runtime.internal.context.RegionPoint;
import dev.whatif.runtime.internal.threads.ThreadContext.Kind;
import dev.whatif.runtime.internal.threads.ThreadContext.Scope;
import dev.whatif.runtime.internal.trace.RegionTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the program's own marks do to a thread's context: regions, exclusions, and the calls that a target depends on. */
final class Scopes {
  /** Only blocks that are never closed get this deep. */
  private static final int MAX_DEPTH = 4096;

  private Scopes() {}

  static @Nullable Object handle(
      ThreadContext own, int event, @Nullable Object subject, @Nullable Object other, @Nullable Object scope, int value) {
    own.contexts.use();
    own.catchUp();
    boolean block = event <= WhatifContext.ENTER_EXCLUSION;
    if (block && own.top != null && own.top.depth >= MAX_DEPTH) {
      return null;
    }
    switch (event) {
      case WhatifContext.ENTER_REGION -> enter(own, Kind.BLOCK, String.valueOf(subject));
      case WhatifContext.ENTER_ANNOTATED -> enter(own, Kind.METHOD, String.valueOf(subject));
      case WhatifContext.ENTER_EXCLUSION -> own.push(Kind.BLOCK, own.current().excluding());
      case WhatifContext.ENTER_CALL -> own.push(Kind.METHOD, own.current().calling(value));
      case WhatifContext.ENTER_CONTEXT -> own.pushTask(Kind.BLOCK, subject instanceof Parcel parcel ? parcel : Parcel.EMPTY);
      case WhatifContext.SET_ATTRIBUTE -> set(own, scope == null ? own.top : scope, String.valueOf(subject), other);
      case WhatifContext.CLOSE_SCOPE -> close(own, subject, value != 0);
      case WhatifContext.EXIT_METHOD -> close(own, own.innermost(Kind.METHOD), value != 0);
      case WhatifContext.CAPTURE_CONTEXT -> {
        return own.pack(false);
      }
      default -> enterLimited(own, value);
    }
    own.show();
    return own.top;
  }

  private static void enter(ThreadContext own, Kind kind, String name) {
    Context context = own.current();
    RegionNode region = own.contexts.regions.enter(context.region, name);
    Scope scope = own.push(kind, region == null ? context : context.in(region));
    scope.region = region;
    scope.traced = RegionTrace.begin();
    if (region != null && !context.excluded && (region.timed || !region.points.isEmpty())) {
      own.thread.busy = false;
      scope.start = region.timed ? own.listener.spanStart() : WhatifHooks.NO_SPAN;
      openSpans(own, region, List.of());
    }
  }

  private static void openSpans(ThreadContext own, RegionNode region, List<RegionPoint> opened) {
    for (RegionPoint point : region.points) {
      boolean again = false;
      for (RegionPoint earlier : opened) {
        again |= earlier.id() == point.id() && earlier.role() == point.role();
      }
      if (point.role() == RegionPoint.Role.OPEN && !again) {
        own.listener.open(point.id());
      }
    }
  }

  private static void set(ThreadContext own, @Nullable Object token, String key, @Nullable Object value) {
    if (token instanceof Scope scope && scope.owner == own && !scope.closed && scope.region != null) {
      RegionNode before = scope.region;
      RegionNode region = own.contexts.regions.with(before, key, textOf(value));
      scope.region = region;
      scope.context = scope.context.in(region);
      if (!region.points.isEmpty() && !own.isExcluded()) {
        own.thread.busy = false;
        openSpans(own, region, before.points);
      }
    }
  }

  private static String textOf(@Nullable Object value) {
    try {
      return value instanceof Enum<?> constant ? constant.name() : String.valueOf(String.valueOf(value));
    } catch (Exception | LinkageError | AssertionError programsOwn) {
      return "?";
    }
  }

  private static void close(ThreadContext own, @Nullable Object token, boolean completed) {
    // A region may be closed by another thread after its own has left it behind, and still counts.
    if (!(token instanceof Scope scope) || scope.ended || scope.owner.contexts != own.contexts) {
      return;
    }
    scope.ended = true;
    if (scope.owner == own && !scope.closed) {
      own.pop(scope);
      own.show();
    }
    scope.closed = true;
    RegionNode region = scope.region;
    RegionTrace.end(scope.traced, region, completed);
    if (completed && region != null && !region.points.isEmpty() && !scope.context.excluded && !own.isExcluded()) {
      own.thread.busy = false;
      for (RegionPoint point : region.points) {
        reach(own.listener, point, scope.start);
      }
    }
  }

  private static void reach(Listener listener, RegionPoint point, long start) {
    if (point.role() == RegionPoint.Role.VISIT) {
      listener.visit(point.id());
    } else if (point.role() == RegionPoint.Role.CLOSE) {
      listener.close(point.id());
    } else if (point.role() == RegionPoint.Role.TIME && start != WhatifHooks.NO_SPAN) {
      listener.spanEnd(point.name(), start);
    }
  }

  private static void enterLimited(ThreadContext own, int probe) {
    Gate gate = own.contexts.gates.of(probe);
    if (gate != null && gate.admits(own.current())) {
      own.thread.busy = false;
      own.listener.enter(probe);
    }
  }
}
