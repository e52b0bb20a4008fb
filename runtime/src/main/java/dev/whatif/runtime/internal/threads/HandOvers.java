package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.context.Parcel;
import dev.whatif.runtime.internal.context.Parcels;
import dev.whatif.runtime.internal.threads.ThreadContext.Kind;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Carries a thread's context to the tasks that it submits. A task that was given none runs with none. */
final class HandOvers {
  private HandOvers() {}

  /** That pool's tasks are not the program's, and it may be called where a virtual thread must not block. */
  static boolean schedulesVirtualThreads(@Nullable Object pool) {
    return pool != null && pool.getClass() == ForkJoinPool.class
        && ((ForkJoinPool) pool).getFactory().getClass().getName().startsWith("java.lang.VirtualThread");
  }

  static void handle(ThreadContext own, int event, @Nullable Object task, @Nullable Object pool) {
    own.catchUp();
    own.contexts.spend();
    Parcels parcels = own.contexts.parcels;
    boolean taken = event == WhatifContext.NEXT_TASK;
    if ((taken || event == WhatifContext.ENQUEUE) && task != null && pool instanceof ThreadPoolExecutor executor) {
      parcels.dropRemoved(task, executor, taken ? 1 : 0);
    }
    switch (event) {
      case WhatifContext.BEGIN_TASK -> own.pushTask(Kind.TASK, parcels.take(task, null, true));
      case WhatifContext.BEGIN_STAGE -> own.pushTask(Kind.TASK, parcels.peek(Objects.requireNonNull(task), parcels));
      // With no task's scope, the hooks came on during this task, and all that the thread has is the task's.
      case WhatifContext.END_TASK -> own.pop(own.innermost(Kind.TASK));
      case WhatifContext.END_STAGE -> {
        own.pop(own.innermost(Kind.TASK));
        parcels.take(task, parcels, true);
      }
      case WhatifContext.NEXT_TASK -> {
        own.pop(null);
        if (task != null) {
          own.pushTask(Kind.TASK, parcels.take(task, pool, true));
        }
      }
      case WhatifContext.REJECT, WhatifContext.DISCARD -> parcels.take(task, pool, event == WhatifContext.DISCARD);
      default -> {
        if (task != null) {
          submit(own, event, task, pool);
        }
      }
    }
    own.show();
  }

  private static void submit(ThreadContext own, int event, Object task, @Nullable Object pool) {
    // A stage belongs to whoever added it, not to the thread that completes the one before.
    boolean stage = event == WhatifContext.CREATE_STAGE;
    boolean packedElsewhere = event == WhatifContext.START ? pool != null && VirtualThreads.isVirtual((Thread) task)
        : !stage && task instanceof CompletableFuture.AsynchronousCompletionTask;
    if (packedElsewhere) {
      return;
    }
    boolean queued = event == WhatifContext.ENQUEUE;
    Parcel parcel = own.pack(event == WhatifContext.SUBMIT && pool == null && ForkJoinTask.inForkJoinPool());
    // A Runnable that is queued again and again must not take the parcel of a later submission.
    if (parcel.context() != Context.NONE || parcel.span() != null
        || (queued && own.contexts.isInUse() && !(task instanceof Future))) {
      Parcels parcels = own.contexts.parcels;
      parcels.add(task, stage ? parcels : queued ? pool : null, parcel);
    }
  }
}
