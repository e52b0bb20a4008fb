package shop;

import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.AwaitKt;
import kotlinx.coroutines.CompletableDeferred;
import kotlinx.coroutines.CompletableDeferredKt;
import kotlinx.coroutines.CompletableJob;
import kotlinx.coroutines.Deferred;
import kotlinx.coroutines.JobKt;
import kotlinx.coroutines.flow.FlowKt;

/** Each round starts one piece of work of every kind, which returns at once and succeeds {@link #MILLIS} later. */
public final class Promises {
  public static final long MILLIS = 5;

  private static final class Caller implements Continuation<Object> {
    @Override
    public CoroutineContext getContext() {
      return EmptyCoroutineContext.INSTANCE;
    }

    @Override
    public void resumeWith(Object result) {}
  }

  private final List<Runnable> later = new ArrayList<>();

  private Promises() {}

  public static void main(String[] args) throws Exception {
    Thread loop = new Thread(() -> {
      try {
        while (true) {
          new Promises().round();
        }
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    });
    loop.start();
    System.in.read();
    System.exit(0);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void round() throws InterruptedException {
    if (completable().getNumberOfDependents() > 0) {
      System.err.println("The future has a listener that is not the program's.");
    }
    minimal();
    flaky().completeExceptionally(new IllegalStateException());
    flaky().cancel(false);
    flaky();
    task();
    forkJoin();
    guava();
    netty();
    vertx();
    deferred();
    publisher();
    suspend();
    Object request = new Object();
    accept(request);
    later.add(() -> reply(request));
    Thread.sleep(MILLIS);
    accept(new Object());
    later.forEach(Runnable::run);
  }

  private void accept(Object request) {}

  private void reply(Object request) {}

  private CompletableFuture<String> pending() {
    CompletableFuture<String> future = new CompletableFuture<>();
    later.add(() -> future.complete("done"));
    return future;
  }

  private CompletableFuture<Integer> completable() {
    return pending().thenApply(String::length);
  }

  private CompletionStage<String> minimal() {
    return pending().minimalCompletionStage();
  }

  private CompletableFuture<String> flaky() {
    return pending();
  }

  private Future<String> task() {
    FutureTask<String> task = new FutureTask<>(() -> "done");
    later.add(task);
    return task;
  }

  private ForkJoinTask<String> forkJoin() {
    ForkJoinTask<String> task = ForkJoinTask.adapt(() -> "done");
    later.add(task::quietlyInvoke);
    return task;
  }

  private ListenableFuture<String> guava() {
    SettableFuture<String> future = SettableFuture.create();
    later.add(() -> future.set("done"));
    return future;
  }

  private io.netty.util.concurrent.Future<String> netty() {
    io.netty.util.concurrent.Promise<String> promise = ImmediateEventExecutor.INSTANCE.newPromise();
    later.add(() -> promise.trySuccess("done"));
    return promise;
  }

  private io.vertx.core.Future<Integer> vertx() {
    Promise<String> promise = Promise.promise();
    later.add(() -> promise.complete("done"));
    return promise.future().map(String::length);
  }

  private Deferred<String> deferred() {
    CompletableDeferred<String> deferred = CompletableDeferredKt.CompletableDeferred((CompletableJob) null);
    later.add(() -> deferred.complete("done"));
    return deferred;
  }

  private Flow.Publisher<String> publisher() {
    return subscriber -> {};
  }

  /** {@code joinAll} suspends twice. {@code count} suspends once, and fails in one call of two. */
  private void suspend() {
    AwaitKt.joinAll(List.of(job(), job()), new Caller());
    CompletableJob job = job();
    FlowKt.count((collector, continuation) -> job.join(continuation), new Caller());
    CompletableDeferred<Unit> failing = CompletableDeferredKt.CompletableDeferred((CompletableJob) null);
    FlowKt.count((collector, continuation) -> failing.await(continuation), new Caller());
    failing.completeExceptionally(new IllegalStateException());
  }

  private CompletableJob job() {
    CompletableJob job = JobKt.Job(null);
    later.add(job::complete);
    return job;
  }
}
