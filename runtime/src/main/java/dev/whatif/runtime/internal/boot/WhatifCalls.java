package dev.whatif.runtime.internal.boot;

import dev.whatif.runtime.internal.jit.DontInline;
import org.jspecify.annotations.Nullable;

/** The hooks of progress points whose work outlasts a call: spans, futures and Kotlin's {@code suspend} functions. */
public final class WhatifCalls {
  /** What a call does to its point. */
  public static final int VISIT = 0;
  public static final int TIME = 1;
  public static final int CLOSE = 2;
  public static final int OPEN = 3;

  /** The events of {@link WhatifListener#onCall}, named after their hooks. */
  public static final int RETURN_FUTURE = 0;
  public static final int COMPLETE_FUTURE = 1;
  public static final int ENTER_SUSPENDING = 2;
  public static final int START_SUSPENDING = 3;
  public static final int RETURN_SUSPENDING = 4;
  public static final int THROW_SUSPENDING = 5;
  public static final int RESUME = 6;
  public static final int RESUME_WITH_FAILURE = 7;

  /** Set from the first call that a session waits for until its end, so that otherwise futures and coroutines cost one read. */
  public static volatile boolean awaiting;

  private WhatifCalls() {}

  /** An argument of the method whose BEGIN or END comes next. */
  public static void argument(long value) {
    WhatifListener to = WhatifHooks.listener;
    if (to != null) {
      to.argument(value);
    }
  }

  public static void argument(int value) {
    argument((long) value);
  }

  public static void argument(@Nullable Object value) {
    argument(value instanceof Long || value instanceof Integer ? ((Number) value).longValue() : System.identityHashCode(value));
  }

  /** A point's method returns this future. If it is timed, {@link WhatifHooks#beginCall} came first. */
  public static void returnFuture(@Nullable Object future, int point, int role) {
    send(RETURN_FUTURE, future, point, role);
  }

  /** Any future has just completed, or may have. */
  public static void completeFuture(Object future) {
    if (awaiting) {
      send(COMPLETE_FUTURE, future, 0, 0);
    }
  }

  /** First in a {@code suspend} function, each time that it is called or resumed. */
  public static void enterSuspending() {
    send(ENTER_SUSPENDING, null, 0, 0);
  }

  /** It was called, and its result is for this continuation. */
  public static void startSuspending(@Nullable Object continuation, int point, int role) {
    send(START_SUSPENDING, continuation, point, role);
  }

  public static void returnSuspending(@Nullable Object result) {
    send(RETURN_SUSPENDING, result, 0, 0);
  }

  public static void throwSuspending() {
    send(THROW_SUSPENDING, null, 0, 0);
  }

  /** A function that is itself resumed returns its result once for each call, so counting needs no more than this. */
  public static void visitUnlessSuspended(@Nullable Object result, int point) {
    if (!isSuspended(result)) {
      WhatifHooks.visit(point);
    }
  }

  /** Any continuation is about to get the result that it waited for. */
  public static void resume(Object continuation, @Nullable Object result) {
    if (awaiting) {
      boolean failed = result != null && result.getClass().getName().endsWith("kotlin.Result$Failure");
      send(failed ? RESUME_WITH_FAILURE : RESUME, continuation, 0, 0);
    }
  }

  public static boolean isSuspended(@Nullable Object result) {
    return result instanceof Enum<?> constant && constant.name().equals("COROUTINE_SUSPENDED");
  }

  @DontInline
  private static void send(int event, @Nullable Object subject, int point, int role) {
    WhatifListener to = WhatifHooks.listener;
    if (to != null) {
      to.onCall(event, subject, point, role);
    } else if (awaiting) {
      awaiting = false;
    }
  }
}
