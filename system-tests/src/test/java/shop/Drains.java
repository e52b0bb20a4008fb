package shop;

import dev.whatif.Region;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Submits a task within the region {@code drained}, takes it out of the pool's queue, and submits it within {@code kept}. The
 * task enters a region named after the way it was taken out, so the paths that exist show which context it ran in.
 */
@SuppressWarnings("try")
public final class Drains {
  public static final Map<String, Consumer<BlockingQueue<Runnable>>> WAYS = Map.of(
      "drain", queue -> queue.drainTo(new ArrayList<>()),
      "clear", BlockingQueue::clear,
      "poll", BlockingQueue::poll,
      "remove", queue -> queue.remove(queue.peek()),
      "filter", queue -> queue.removeIf(task -> true));

  private Drains() {}

  public static void main(String[] args) throws Exception {
    for (BlockingQueue<Runnable> queue : List.<BlockingQueue<Runnable>>of(
        new LinkedBlockingQueue<>(), new ArrayBlockingQueue<>(4), new LinkedBlockingDeque<>(), new LinkedTransferQueue<>())) {
      for (String way : WAYS.keySet()) {
        resubmit(queue, way, () -> WAYS.get(way).accept(queue), () -> { });
      }
    }
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    resubmit(queue, "first-of-two", () -> { }, () -> {
      Iterator<Runnable> tasks = queue.iterator();
      tasks.next();
      tasks.remove();
    });
  }

  private static void resubmit(BlockingQueue<Runnable> queue, String way, Runnable between, Runnable after) throws Exception {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);
    Semaphore gate = new Semaphore(0);
    Runnable task = () -> Region.enter(way).close();
    pool.execute(gate::acquireUninterruptibly);
    try (Region drained = Region.enter("drained")) {
      pool.execute(task);
    }
    between.run();
    try (Region kept = Region.enter("kept")) {
      pool.execute(task);
    }
    after.run();
    gate.release();
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }
}
