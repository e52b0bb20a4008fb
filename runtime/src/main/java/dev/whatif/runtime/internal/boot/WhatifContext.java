package dev.whatif.runtime.internal.boot;

import dev.whatif.runtime.internal.jit.DontInline;
import org.jspecify.annotations.Nullable;

/** The calls by which woven code shows regions, callers and hand-overs of tasks. It moves into {@code java.lang} too. */
public final class WhatifContext {
  /** A name. */
  public static final int ENTER_REGION = 0;
  public static final int ENTER_EXCLUSION = 1;
  public static final int CAPTURE_CONTEXT = 2;
  /** What was captured. */
  public static final int ENTER_CONTEXT = 3;
  /** The scope that an entry returned, and 1 if it completed. */
  public static final int CLOSE_SCOPE = 4;
  /** The name of an annotated method's region. */
  public static final int ENTER_ANNOTATED = 5;
  /** A key, a value and a scope; with none, the innermost. */
  public static final int SET_ATTRIBUTE = 6;
  /** The id of a method that is a caller or an inclusive target. */
  public static final int ENTER_CALL = 7;
  /** The end of either kind of method, and 1 if it returned. */
  public static final int EXIT_METHOD = 8;
  /** The probe of a target that is limited to some callers. */
  public static final int ENTER_LIMITED = 9;

  /** A fork/join task, and its pool unless it is forked. This and all later events are hand-overs. */
  public static final int SUBMIT = 10;
  /** A thread, and the executor that starts it if it may not be virtual. */
  public static final int START = 11;
  /** A fork/join task or a thread. */
  public static final int BEGIN_TASK = 12;
  public static final int END_TASK = 13;
  /** A task and its thread pool, which takes it, turns it down, or loses its oldest copy. */
  public static final int ENQUEUE = 14;
  public static final int REJECT = 15;
  public static final int DISCARD = 16;
  /** The task that a worker of a thread pool runs next, if any, and the pool. */
  public static final int NEXT_TASK = 17;
  /** A stage of a {@code CompletableFuture}, which may be tried several times. */
  public static final int CREATE_STAGE = 18;
  public static final int BEGIN_STAGE = 19;
  /** The stage, and whether it will be tried again. */
  public static final int END_STAGE = 20;
  /** A blocking queue, perhaps a pool's, that has lost elements in a way that a pool's workers do not use. */
  public static final int REMOVE = 21;

  /** Set while the agent is active. */
  public static volatile @Nullable WhatifContextListener listener;
  /** Set only while there is something to carry, so that a hand-over otherwise costs one read. */
  public static volatile @Nullable WhatifContextListener carrying;

  private WhatifContext() {}

  public static void handOver(@Nullable Object subject, @Nullable Object other, int event) {
    if (carrying != null) {
      carry(subject, other, event);
    }
  }

  @DontInline
  private static void carry(@Nullable Object subject, @Nullable Object other, int event) {
    WhatifContextListener to = carrying;
    if (to != null) {
      to.on(event, subject, other, null, 0);
    }
  }

  public static void endStage(Object stage, boolean live) {
    handOver(live ? null : stage, null, END_STAGE);
  }

  public static void enterAnnotated(String name) {
    send(ENTER_ANNOTATED, name, null, 0);
  }

  public static void annotate(String key, @Nullable Object value) {
    send(SET_ATTRIBUTE, key, value, 0);
  }

  public static void enterCall(int method) {
    send(ENTER_CALL, null, null, method);
  }

  public static void exitMethod(int returned) {
    send(EXIT_METHOD, null, null, returned);
  }

  public static void enterLimited(int probe) {
    if (WhatifHooks.armed == probe) {
      send(ENTER_LIMITED, null, null, probe);
    }
  }

  public static @Nullable Object enterRegion(String name) {
    return send(ENTER_REGION, name, null, 0);
  }

  public static @Nullable Object enterExclusion() {
    return send(ENTER_EXCLUSION, null, null, 0);
  }

  public static @Nullable Object captureContext() {
    return send(CAPTURE_CONTEXT, null, null, 0);
  }

  public static @Nullable Object enterContext(Object context) {
    return send(ENTER_CONTEXT, context, null, 0);
  }

  public static void setAttribute(Object scope, String key, @Nullable Object value) {
    WhatifContextListener to = listener;
    if (to != null) {
      to.on(SET_ATTRIBUTE, key, value, scope, 0);
    }
  }

  public static void closeScope(@Nullable Object scope, boolean completed) {
    send(CLOSE_SCOPE, scope, null, completed ? 1 : 0);
  }

  @DontInline
  private static @Nullable Object send(int event, @Nullable Object subject, @Nullable Object other, int value) {
    WhatifContextListener to = listener;
    return to == null ? null : to.on(event, subject, other, null, value);
  }
}
