package dev.whatif.examples;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** What the examples share: threads, stand-in work, and a count of finished work. */
final class Harness {
  private static final long WARM_UP_MILLIS = 1500;

  private final LongAdder finished = new LongAdder();

  /** One turn of a thread's loop. */
  interface Step {
    void run() throws Exception;
  }

  /** Hashing stands in for real work: MD2 needs only the CPU, and no processor has instructions that shorten it. */
  static MessageDigest hasher() {
    try {
      return MessageDigest.getInstance("MD2");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Data that takes roughly this long to hash. */
  static byte[] dataFor(int microseconds) {
    return new byte[10 * microseconds];
  }

  /** Repeats a step on a thread of its own until the program ends. */
  static void repeat(String threadName, Step step) {
    Thread thread = new Thread(() -> {
      try {
        while (true) {
          step.run();
        }
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }, threadName);
    thread.setDaemon(true);
    thread.start();
  }

  void countOne() {
    finished.increment();
  }

  /** Warms up, waits for the seconds in the first argument or until the program is stopped, and prints the rate. */
  void measure(String[] args, String unit) throws InterruptedException {
    long millis = args.length == 0 ? Long.MAX_VALUE : (long) (1000 * Double.parseDouble(args[0]));
    Thread.sleep(WARM_UP_MILLIS);
    long before = finished.sum();
    long start = System.nanoTime();
    Runtime.getRuntime().addShutdownHook(new Thread(() ->
        System.out.printf(Locale.ROOT, "%.1f %s/s%n", (finished.sum() - before) * 1e9 / (System.nanoTime() - start), unit)));
    Thread.sleep(millis);
  }
}
