package shop;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Sends a slow request and then a fast one through a pool, again and again. The fast one ends first, so pairing each end with
 * the oldest beginning would make all spans equally long.
 */
public final class Relay {
  public static final long SLOW_MILLIS = 20;

  private Relay() {}

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool();
    Thread sender = new Thread(() -> {
      try {
        while (true) {
          Future<?> slow = send(pool, SLOW_MILLIS);
          Thread.sleep(SLOW_MILLIS / 2);
          send(pool, 0).get();
          slow.get();
        }
      } catch (InterruptedException | ExecutionException e) {
        throw new IllegalStateException(e);
      }
    });
    sender.start();
    System.in.read();
    System.exit(0);
  }

  private static Future<?> send(ExecutorService pool, long millis) {
    return pool.submit(() -> reply(millis));
  }

  private static Void reply(long millis) throws InterruptedException {
    Thread.sleep(millis);
    return null;
  }
}
