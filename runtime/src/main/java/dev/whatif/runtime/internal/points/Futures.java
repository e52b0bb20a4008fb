package dev.whatif.runtime.internal.points;

import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Tells how a future of the program's stands, without waiting for it or giving it a listener. */
public final class Futures {
  /** {@code UNSEEN} has not completed, and no hook will tell when it does. */
  public enum Outcome { PENDING, SUCCEEDED, FAILED, UNSEEN }

  @FunctionalInterface
  private interface Reader {
    Outcome read(Object future) throws Exception;
  }

  /** A library's interface, by how its name ends, with the methods that tell whether a future is done and how that went. */
  private record Api(String ending, String isDone, String verdict, boolean onSuccess) {}

  private static final List<Api> APIS = List.of(
      new Api("netty.util.concurrent.Future", "isDone", "isSuccess", true),
      new Api("vertx.core.Future", "isComplete", "succeeded", true),
      new Api("kotlinx.coroutines.Job", "isCompleted", "isCancelled", false));

  private static final ClassValue<Reader> READERS = new ClassValue<>() {
    @Override
    protected Reader computeValue(Class<?> type) {
      try {
        return readerOf(type);
      } catch (ReflectiveOperationException otherVersion) {
        return future -> Outcome.UNSEEN;
      }
    }
  };

  private Futures() {}

  public static Outcome outcomeOf(Object future) {
    try {
      return READERS.get(future.getClass()).read(future);
    } catch (Exception | LinkageError refused) {
      return Outcome.UNSEEN;
    }
  }

  private static Reader readerOf(Class<?> type) throws ReflectiveOperationException {
    if (CompletableFuture.class.isAssignableFrom(type)) {
      return byFields();
    }
    boolean hooked = false;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      hooked |= FutureType.of(each.getName().replace('.', '/')) != null;
    }
    if (!hooked && CompletionStage.class.isAssignableFrom(type)) {
      // Any call may start a lazy stage's work, or use up its one subscription.
      return stage -> Outcome.UNSEEN;
    }
    Outcome notDone = hooked ? Outcome.PENDING : Outcome.UNSEEN;
    for (Api api : APIS) {
      Class<?> declaring = interfaceOf(type, api.ending);
      if (declaring != null) {
        Method isDone = declaring.getMethod(api.isDone);
        Method verdict = declaring.getMethod(api.verdict);
        return future -> !(Boolean) isDone.invoke(future) ? notDone
            : verdict.invoke(future).equals(api.onSuccess) ? Outcome.SUCCEEDED : Outcome.FAILED;
      }
    }
    if (Future.class.isAssignableFrom(type)) {
      // The get of an unknown class may do work, as that of a lazy wrapper does.
      boolean mayGet = hooked;
      return future -> !((Future<?>) future).isDone() ? notDone
          : failed((Future<?>) future, mayGet) ? Outcome.FAILED : Outcome.SUCCEEDED;
    }
    return interfaceOf(type, "reactor.core.Fuseable$ScalarCallable") != null ? Futures::readConstant : future -> Outcome.UNSEEN;
  }

  /** A minimal stage refuses all questions, and a subclass may do work when it is asked. */
  private static Reader byFields() throws ReflectiveOperationException {
    long result = UnsafeApi.objectFieldOffset(CompletableFuture.class.getDeclaredField("result"));
    Class<?> nullOrFailure = Class.forName(CompletableFuture.class.getName().concat("$AltResult"));
    long failure = UnsafeApi.objectFieldOffset(nullOrFailure.getDeclaredField("ex"));
    return future -> {
      Object value = UnsafeApi.getReferenceVolatile(future, result);
      boolean failed = nullOrFailure.isInstance(value) && UnsafeApi.getReference(value, failure) != null;
      return value == null ? Outcome.PENDING : failed ? Outcome.FAILED : Outcome.SUCCEEDED;
    };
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

  private static boolean failed(Future<?> done, boolean mayGet) {
    if (done instanceof ForkJoinTask<?> task) {
      return task.isCompletedAbnormally();
    }
    if (done.isCancelled()) {
      return true;
    }
    try {
      // Some futures would clear the thread's interrupt.
      if (mayGet && !Thread.currentThread().isInterrupted()) {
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
