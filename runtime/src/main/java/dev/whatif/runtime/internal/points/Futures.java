package dev.whatif.runtime.internal.points;

import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Tells how a future of the program's stands, without waiting for it or giving it a listener. */
public final class Futures {
  /** {@code UNSEEN} has not completed, and no hook will tell when it does. */
  public enum Outcome { PENDING, SUCCEEDED, FAILED, UNSEEN }

  @FunctionalInterface
  private interface Reader {
    Outcome read(Object future) throws Exception;
  }

  private static final ClassValue<Reader> READERS = new ClassValue<>() {
    @Override
    protected Reader computeValue(Class<?> type) {
      try {
        return readerOf(type);
      } catch (NoSuchMethodException otherVersion) {
        return future -> Outcome.UNSEEN;
      }
    }
  };

  private Futures() {}

  /** The object that completes when this result does. A stage may refuse all questions but this one. */
  public static Object futureOf(Object result) {
    try {
      Object future = result instanceof CompletionStage<?> stage ? stage.toCompletableFuture() : null;
      return future == null ? result : future;
    } catch (RuntimeException refused) {
      return result;
    }
  }

  public static Outcome outcomeOf(Object future) {
    try {
      return READERS.get(future.getClass()).read(future);
    } catch (Exception | LinkageError refused) {
      return Outcome.UNSEEN;
    }
  }

  private static Reader readerOf(Class<?> type) throws NoSuchMethodException {
    boolean hooked = false;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      hooked |= FutureType.of(each.getName().replace('.', '/')) != null;
    }
    Outcome notDone = hooked ? Outcome.PENDING : Outcome.UNSEEN;
    if (Future.class.isAssignableFrom(type)) {
      return future -> !((Future<?>) future).isDone() ? notDone : failed((Future<?>) future) ? Outcome.FAILED : Outcome.SUCCEEDED;
    }
    Class<?> vertx = interfaceOf(type, "vertx.core.Future");
    if (vertx != null) {
      return byMethods(vertx, "isComplete", "failed", notDone);
    }
    Class<?> job = interfaceOf(type, "kotlinx.coroutines.Job");
    if (job != null) {
      return byMethods(job, "isCompleted", "isCancelled", notDone);
    }
    return interfaceOf(type, "reactor.core.Fuseable$ScalarCallable") != null ? Futures::readConstant : future -> Outcome.UNSEEN;
  }

  private static Reader byMethods(Class<?> api, String done, String failed, Outcome notDone) throws NoSuchMethodException {
    Method isDone = api.getMethod(done);
    Method hasFailed = api.getMethod(failed);
    return future -> !(Boolean) isDone.invoke(future) ? notDone
        : (Boolean) hasFailed.invoke(future) ? Outcome.FAILED : Outcome.SUCCEEDED;
  }

  /** {@code Mono.just}, {@code empty} and {@code error} only hand out what they hold. */
  private static Outcome readConstant(Object mono) {
    try {
      ((Callable<?>) mono).call();
      return Outcome.SUCCEEDED;
    } catch (Exception held) {
      return Outcome.FAILED;
    }
  }

  private static boolean failed(Future<?> done) {
    if (done instanceof CompletableFuture<?> future) {
      return future.isCompletedExceptionally();
    }
    if (done instanceof ForkJoinTask<?> task) {
      return task.isCompletedAbnormally();
    }
    if (done.isCancelled()) {
      return true;
    }
    try {
      // Some futures would clear the thread's interrupt.
      if (!Thread.currentThread().isInterrupted()) {
        done.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      return true;
    }
    return false;
  }

  private static @Nullable Class<?> interfaceOf(@Nullable Class<?> type, String ending) {
    if (type == null || type.getName().endsWith(ending)) {
      return type;
    }
    for (Class<?> parent : type.getInterfaces()) {
      Class<?> found = interfaceOf(parent, ending);
      if (found != null) {
        return found;
      }
    }
    return interfaceOf(type.getSuperclass(), ending);
  }
}
