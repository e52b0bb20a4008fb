package shop;

import dev.whatif.InRegion;
import dev.whatif.Progress;
import dev.whatif.Region;
import dev.whatif.RegionAttribute;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Sells until its input ends. A sale waits 2 ms itself, 6 ms for a helper in a pool if its cart is large and 2 ms if it is
 * small, and those alternate. An auditor keeps the same helper busy for nothing. All work is sleep, so a busy machine changes
 * little: of a sale's 6 ms, large carts take half and the helper two thirds.
 */
@SuppressWarnings("try")
public final class Stall {
  private static final ExecutorService POOL = Executors.newCachedThreadPool();

  private Stall() {}

  public static void main(String[] args) throws Exception {
    int[] carts = {0};
    repeat(() -> sell(++carts[0] % 2 == 0));
    repeat(Stall::audit);
    repeat(() -> {
      try (Region excluded = Region.exclude()) {
        POOL.submit(Stall::heartbeat).get();
        Progress.mark("beat");
      }
    });
    Executors.newSingleThreadScheduledExecutor(worker -> new Thread(() -> {
      try (Region excluded = Region.exclude()) {
        worker.run();
      }
    })).scheduleWithFixedDelay(() -> Progress.mark("renewal"), 0, 5, TimeUnit.MILLISECONDS);
    System.in.read();
    System.exit(0);
  }

  private interface Step {
    void run() throws Exception;
  }

  private static void repeat(Step step) {
    new Thread(() -> {
      try {
        while (true) {
          step.run();
        }
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }).start();
  }

  @InRegion(value = "sale", attributes = "channel=web")
  private static void sell(boolean large) throws Exception {
    Thread.sleep(2);
    price(large ? 6 : 2, large ? "large" : "small");
  }

  @InRegion
  private static void price(long millis, @RegionAttribute("cart") String cart) throws Exception {
    store(millis);
  }

  private static void audit() throws Exception {
    try (Region region = Region.enter("audit")) {
      store(5);
    }
  }

  private static void store(long millis) throws Exception {
    POOL.submit(() -> write(millis)).get();
  }

  private static Void write(long millis) throws InterruptedException {
    Thread.sleep(millis);
    return null;
  }

  private static Void heartbeat() throws InterruptedException {
    Thread.sleep(3);
    return null;
  }
}
