package dev.whatif.benchmarks.programs;

import dev.whatif.InRegion;
import dev.whatif.Region;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Regions, followed calls and hand-overs, for JMH. A hand-over's cost is that of one task among many. */
@State(Scope.Benchmark)
@SuppressWarnings({"try", "FutureReturnValueIgnored"})
public class ContextOperations {
  /** A system property: whether each hand-over happens within a region. */
  public static final String IN_REGION = "inRegion";

  private static final int TASKS = 1024;
  private static final boolean CARRIED = Boolean.getBoolean(IN_REGION);

  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final ForkJoinPool forkJoin = new ForkJoinPool(1);
  private int count;

  @SuppressWarnings("serial")
  private static final class Halves extends RecursiveAction {
    private final int forks;

    Halves(int forks) {
      this.forks = forks;
    }

    @Override
    protected void compute() {
      if (forks > 0) {
        invokeAll(new Halves(forks / 2), new Halves((forks - 1) / 2));
      }
    }
  }

  @TearDown
  public void stop() {
    pool.shutdown();
    forkJoin.shutdown();
  }

  @Benchmark
  public int region() {
    try (Region region = Region.enter("work")) {
      return ++count;
    }
  }

  @Benchmark
  public int attribute() {
    try (Region region = Region.enter("work").with("cart", "large")) {
      return ++count;
    }
  }

  @Benchmark
  @InRegion("work")
  public int annotated() {
    return ++count;
  }

  @Benchmark
  public int excluded() {
    try (Region region = Region.exclude()) {
      return ++count;
    }
  }

  /** Options make this a caller, or an inclusive target. */
  @Benchmark
  public int call() {
    return helper();
  }

  private int helper() {
    return ++count;
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void executor() throws Exception {
    handOver(() -> {
      for (int i = 1; i < TASKS; i++) {
        pool.submit(this::helper);
      }
      return pool.submit(this::helper).get();
    });
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void future() throws Exception {
    handOver(() -> {
      CompletableFuture<Integer> first = new CompletableFuture<>();
      CompletableFuture<Integer> last = first;
      for (int i = 0; i < TASKS; i++) {
        last = last.thenApply(value -> value);
      }
      first.complete(1);
      return last.get();
    });
  }

  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void fork() throws Exception {
    handOver(() -> forkJoin.submit(new Halves(TASKS)).get());
  }

  /** Needs JDK 21. */
  @Benchmark
  @OperationsPerInvocation(TASKS)
  public void virtualThread() throws Exception {
    ExecutorService threads = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    handOver(() -> {
      for (int i = 0; i < TASKS; i++) {
        threads.execute(() -> { });
      }
      threads.shutdown();
      return threads.awaitTermination(1, TimeUnit.MINUTES);
    });
  }

  private static void handOver(Callable<?> tasks) throws Exception {
    try (Region region = CARRIED ? Region.enter("work") : null) {
      tasks.call();
    }
  }
}
