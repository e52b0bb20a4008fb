package shop.core;

import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Leans on everything that the hooks touch, and prints each distinct thing that it saw. The agent must not change the list. */
public final class Manners {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);
  private static final Set<String> SEEN = new ConcurrentSkipListSet<>();
  private static final Object MONITOR = new Object();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static long underMonitor;
  private static long underLock;
  private static Object nothing;

  private Manners() {}

  public static void main(String[] arguments) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the shutdown hook ran")));
    Shift.begin();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Shift.daemon("neighbour", () -> {
      while (true) {
        Shift.compute(200_000);
        Thread.sleep(1);
      }
    });
    for (int round = 0; round < 3 || !Shift.isOver(); round++) {
      round(pool, round);
    }
    Thread[] group = new Thread[1000];
    for (int i = Thread.enumerate(group) - 1; i >= 0; i--) {
      SEEN.add("a stranger in the main thread group: " + group[i].getName().startsWith("whatif"));
    }
    SEEN.forEach(System.out::println);
    System.exit(7);
  }

  private static void round(ExecutorService pool, int round) throws Exception {
    results(pool);
    exceptions();
    FutureTask<Void> fresh = new FutureTask<>(() -> {
      inventsNoPermit();
      keepsThePermit();
      keepsTheInterrupt();
      return null;
    });
    new Thread(fresh).start();
    interruptsOthers(round);
    fresh.get();
    if (round % 32 == 0) {
      Thread deep = new Thread(null, Manners::overflows, "deep", 200_000);
      deep.start();
      deep.join();
    }
    if (Runtime.version().feature() >= 21) {
      FutureTask<Void> virtual = new FutureTask<>(() -> {
        keepsThePermit();
        keepsTheInterrupt();
        return null;
      });
      Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, virtual);
      virtual.get();
    }
  }

  private static void results(ExecutorService pool) {
    underMonitor = 0;
    underLock = 0;
    long sum = CompletableFuture.supplyAsync(Manners::count, pool)
        .thenCombine(CompletableFuture.supplyAsync(Manners::count, pool), Long::sum).join();
    SEEN.add("results: " + sum + " " + underMonitor + " " + underLock);
  }

  private static long count() {
    long sum = 0;
    for (int i = 0; i < 50; i++) {
      synchronized (MONITOR) {
        long before = underMonitor;
        sum += Shift.compute(1000);
        underMonitor = before + 1;
      }
      LOCK.lock();
      try {
        underLock++;
      } finally {
        LOCK.unlock();
      }
    }
    return sum;
  }

  private static void exceptions() {
    attempt("wait without the monitor", () -> MONITOR.wait(1));
    attempt("notify without the monitor", () -> MONITOR.notify());
    attempt("wait on nothing", () -> nothing.wait());
    attempt("negative sleep", () -> Thread.sleep(-1));
    attempt("too many nanoseconds", () -> Thread.sleep(0, 1_000_000));
    attempt("unlock without the lock", LOCK::unlock);
    attempt("negative wait", () -> {
      synchronized (MONITOR) {
        MONITOR.wait(-1);
      }
    });
    SEEN.add("the monitor is still held: " + Thread.holdsLock(MONITOR));
  }

  private static void attempt(String what, Shift.Task task) {
    try {
      task.run();
      SEEN.add(what + ": returned");
    } catch (Exception e) {
      SEEN.add(what + ": " + e);
    }
  }

  private static void inventsNoPermit() throws InterruptedException {
    Thread.sleep(1);
    long start = System.nanoTime();
    LockSupport.parkNanos(500_000);
    SEEN.add("a timed park ended early: " + (System.nanoTime() - start < 500_000));
  }

  private static void keepsThePermit() throws InterruptedException {
    LockSupport.unpark(Thread.currentThread());
    Thread.sleep(1);
    Shift.compute(10_000);
    LockSupport.parkNanos(0);
    Thread.yield();
    long start = System.nanoTime();
    LockSupport.parkNanos(PATIENCE_NANOS);
    SEEN.add("the permit was lost: " + (System.nanoTime() - start >= PATIENCE_NANOS));
  }

  private static void keepsTheInterrupt() {
    Thread.currentThread().interrupt();
    Shift.compute(10_000);
    LockSupport.parkNanos(100_000);
    synchronized (MONITOR) {
      SEEN.add("the interrupt was lost: " + !Thread.currentThread().isInterrupted());
    }
    attempt("sleep when interrupted", () -> Thread.sleep(1));
    SEEN.add("the interrupt came back: " + Thread.interrupted());
  }

  /** The interrupt may fall into a wait, or into a pause before or after one. */
  private static void interruptsOthers(int round) throws Exception {
    BlockingQueue<Object> empty = new ArrayBlockingQueue<>(1);
    FutureTask<Boolean> waiter = new FutureTask<>(() -> {
      try {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE_NANOS;) {
          Thread.sleep(1);
          empty.poll(200, TimeUnit.MICROSECONDS);
          synchronized (empty) {
            empty.wait(1);
          }
        }
        return false;
      } catch (InterruptedException expected) {
        return !Thread.currentThread().isInterrupted();
      }
    });
    Thread thread = new Thread(waiter);
    thread.start();
    Thread.sleep(round % 4);
    thread.interrupt();
    SEEN.add("the interrupt arrived once: " + waiter.get());
  }

  private static void overflows() {
    Object own = new Object();
    try {
      descend(own);
    } catch (StackOverflowError expected) {
      SEEN.add("a stack overflow left the monitor held: " + Thread.holdsLock(own));
    }
  }

  private static void descend(Object monitor) {
    synchronized (monitor) {
      descend(monitor);
    }
  }
}
