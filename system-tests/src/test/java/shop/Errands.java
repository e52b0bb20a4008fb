package shop;

import dev.whatif.Region;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hands tasks over in every way, within the region {@code owner} and outside it. A task of the first kind enters a region named
 * after its way, and one of the second enters {@code stray}. So the paths that exist show where each task ran.
 */
@SuppressWarnings("try")
public final class Errands {
  /** Each is entered directly within {@code owner}. */
  public static final List<String> WAYS = List.of("execute", "first-task", "submit", "invoke-all", "nested", "reused", "schedule",
      "supply", "apply", "apply-async", "compose", "combine", "handle", "delayed", "pool", "fork", "stream", "carry");
  public static final List<String> VIRTUAL_WAYS = List.of("virtual", "virtual-executor", "thread-per-task");

  private static final ForkJoinPool FORK_JOIN = new ForkJoinPool(2);

  private Errands() {}

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
    pools(pool, timer);
    reusedTask();
    futures(pool);
    forkJoin();
    threads();
    System.out.println("collected " + isCollected(pool));
    pool.shutdown();
    timer.shutdown();
  }

  private static Runnable visit(String region) {
    return () -> Region.enter(region).close();
  }

  private static <T> T pass(String region, T value) {
    visit(region).run();
    return value;
  }

  private static void pools(ExecutorService pool, ScheduledExecutorService timer) throws Exception {
    CountDownLatch ticks = new CountDownLatch(3);
    try (Region owner = Region.enter("owner")) {
      pool.execute(visit("first-task"));
      pool.execute(visit("execute"));
      pool.submit(visit("submit"));
      pool.invokeAll(List.of(Executors.callable(visit("invoke-all"))));
      pool.submit(() -> timer.submit(visit("nested")).get()).get();
      timer.schedule(visit("schedule"), 1, TimeUnit.MILLISECONDS).get();
      timer.scheduleAtFixedRate(() -> {
        visit(ticks.getCount() < 3 ? "stray" : "first-tick").run();
        ticks.countDown();
      }, 0, 1, TimeUnit.MILLISECONDS);
      pool.execute(() -> Region.enter("never-closed"));
      pool.submit(() -> {
        throw new IllegalStateException();
      });
    }
    ticks.await();
    pool.submit(visit("stray")).get();
  }

  /** One object waits in a queue for the owner and for nobody, and is also turned down and withdrawn. */
  private static void reusedTask() throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(3), new ThreadPoolExecutor.DiscardPolicy());
    Semaphore gate = new Semaphore(0);
    Iterator<String> names = List.of("stray", "reused", "stray", "stray").iterator();
    Semaphore done = new Semaphore(0);
    Runnable task = () -> {
      visit(names.next()).run();
      done.release();
    };
    pool.execute(gate::acquireUninterruptibly);
    try (Region owner = Region.enter("owner")) {
      pool.execute(task);
      pool.remove(task);
    }
    pool.execute(task);
    try (Region owner = Region.enter("owner")) {
      pool.execute(task);
    }
    pool.execute(task);
    try (Region owner = Region.enter("owner")) {
      pool.execute(task);
    }
    gate.release();
    done.acquire(3);
    pool.execute(task);
    done.acquire();
    pool.shutdown();
  }

  private static void futures(ExecutorService pool) {
    CompletableFuture<Integer> source = new CompletableFuture<>();
    List<CompletableFuture<?>> stages = new ArrayList<>();
    stages.add(source.thenRun(visit("stray")));
    stages.add(source.thenRunAsync(visit("stray"), pool));
    CompletableFuture<Integer> later = new CompletableFuture<>();
    try (Region owner = Region.enter("owner")) {
      stages.add(CompletableFuture.supplyAsync(() -> pass("supply", 1)));
      stages.add(later.thenApply(value -> pass("apply", value)));
      stages.add(later.thenApplyAsync(value -> pass("apply-async", value), pool));
      stages.add(later.thenCompose(value -> pass("compose", source)));
      stages.add(later.thenCombine(source, (one, other) -> pass("combine", one)));
      stages.add(later.thenRun(() -> {
        throw new IllegalStateException();
      }).handle((value, error) -> pass("handle", value)));
      stages.add(CompletableFuture.runAsync(visit("delayed"), CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS)));
      source.complete(1);
    }
    later.complete(2);
    visit("stray").run();
    stages.forEach(CompletableFuture::join);
  }

  private static void forkJoin() throws Exception {
    CountDownLatch elsewhere = new CountDownLatch(2);
    Thread main = Thread.currentThread();
    try (Region owner = Region.enter("owner")) {
      FORK_JOIN.execute(() -> {
        visit("pool").run();
        Region.enter("never-closed");
        ForkJoinTask.adapt(() -> { }).fork().join();
      });
      FORK_JOIN.execute(() -> ForkJoinTask.adapt(() -> pass("fork", elsewhere).countDown()).fork());
      CountDownLatch stolen = new CountDownLatch(1);
      IntStream.range(0, 2).parallel().forEach(part -> {
        if (Thread.currentThread() != main) {
          pass("stream", stolen).countDown();
        }
        await(stolen);
      });
      elsewhere.countDown();
    }
    elsewhere.await();
    FORK_JOIN.submit(() -> IntStream.range(0, 1000).parallel().forEach(part -> visit("stray").run())).get();
    IntStream.range(0, 1000).parallel().forEach(part -> visit("stray").run());
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void threads() throws Exception {
    List<Thread> threads = new ArrayList<>();
    try (Region owner = Region.enter("owner")) {
      // A library may start its own long-lived thread within any request.
      threads.add(new Thread(visit("stray")));
      threads.add(new Thread(Region.carry(visit("carry"))));
      threads.forEach(Thread::start);
      if (Runtime.version().feature() >= 21) {
        threads.add((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, (Runnable) () -> {
          LockSupport.parkNanos(1_000_000);
          visit("virtual").run();
        }));
        Object virtual = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        ((ExecutorService) virtual).submit(visit("virtual-executor")).get();
        Object platform = Executors.class.getMethod("newThreadPerTaskExecutor", ThreadFactory.class)
            .invoke(null, Executors.defaultThreadFactory());
        ((ExecutorService) platform).submit(visit("thread-per-task")).get();
      }
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  /** Neither an attribute's value, a task that ran, nor one that never will may stay alive. */
  private static boolean isCollected(ExecutorService pool) throws Exception {
    List<WeakReference<Object>> references = new ArrayList<>();
    try (Region owner = Region.enter("owner")) {
      leaveBehind(owner, pool, references);
      pool.submit(() -> { }).get();
      for (int i = 0; i < 20 && references.stream().anyMatch(reference -> reference.get() != null); i++) {
        System.gc();
        Thread.sleep(10);
      }
    }
    return references.stream().allMatch(reference -> reference.get() == null);
  }

  private static void leaveBehind(Region owner, ExecutorService pool, List<WeakReference<Object>> references) {
    Object value = new StringBuilder("acme");
    Runnable ran = value::hashCode;
    Runnable neverRuns = value::toString;
    owner.with("tenant", value);
    pool.execute(ran);
    new CompletableFuture<>().thenRun(neverRuns);
    Stream.of(value, ran, neverRuns).forEach(object -> references.add(new WeakReference<>(object)));
  }
}
