package dev.whatif.benchmarks.programs;

import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/**
 * Drives a library from two threads, or {@code -Dthreads}, under a slow or a fast setting. The arguments are
 * {@code SECONDS [fast|slow|both|each]}. It prints the rate after warm-up; for {@code both}, the share of time that the fast
 * setting saves and its 95% margin; for {@code each}, the fast rate in each second.
 */
final class Workload {
  private static final int THREADS = Integer.getInteger("threads", 2);
  private static final long STRETCH_MILLIS = 200;
  private static final long SETTLE_MILLIS = 30;
  private static final double WARM_UP_SHARE = 0.4;

  /** One unit of work. */
  interface Step {
    void run() throws Exception;
  }

  /** The library, set up one way. */
  interface Setting {
    Step stepFor(int thread) throws Exception;
  }

  /** Sets the library up. */
  interface Library {
    Setting open(boolean slow) throws Exception;
  }

  private final LongAdder finished = new LongAdder();
  private volatile boolean slow;

  private Workload() {}

  static void run(String[] args, Library library) throws Exception {
    String choice = args.length > 1 ? args[1] : "fast";
    if (args.length == 0 || !args[0].matches("\\d+(\\.\\d+)?") || !choice.matches("fast|slow|both|each")) {
      System.err.println("The arguments are SECONDS [fast|slow|both|each].");
      return;
    }
    long millis = (long) (1000 * Double.parseDouble(args[0]));
    long warmUp = (long) (WARM_UP_SHARE * millis);
    Workload workload = new Workload();
    Setting first = library.open(choice.matches("slow|both"));
    if (choice.equals("both")) {
      workload.start(first, library.open(false));
      workload.alternate(warmUp);
      System.out.println(workload.alternate(millis - warmUp));
    } else if (choice.equals("each")) {
      workload.start(first, first);
      for (long left = millis; left > 0; left -= 1000) {
        System.out.println(workload.rate(1000));
      }
    } else {
      workload.start(first, first);
      Thread.sleep(warmUp);
      System.out.printf(Locale.ROOT, "%.1f per second%n", workload.rate(millis - warmUp));
    }
  }

  private void start(Setting slowSetting, Setting fastSetting) throws Exception {
    for (int i = 0; i < THREADS; i++) {
      Step slowStep = slowSetting.stepFor(i);
      Step fastStep = fastSetting.stepFor(i);
      Thread thread = new Thread(() -> repeat(slowStep, fastStep), "worker-" + i);
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void repeat(Step slowStep, Step fastStep) {
    try {
      while (true) {
        (slow ? slowStep : fastStep).run();
        finished.increment();
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Slow, fast, fast, slow and so on, so that steady drift cancels. */
  private String alternate(long millis) throws InterruptedException {
    long pairs = Math.max(2, millis / (2 * (SETTLE_MILLIS + STRETCH_MILLIS)));
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < pairs; pair++) {
      boolean slowFirst = pair % 2 == 0;
      double logRatio = Math.log(stretch(slowFirst) / stretch(!slowFirst)) * (slowFirst ? 1 : -1);
      sum += logRatio;
      squares += logRatio * logRatio;
    }
    double mean = sum / pairs;
    double error = Math.sqrt((squares / pairs - mean * mean) / (pairs - 1));
    return String.format(Locale.ROOT, "%.4f +- %.4f of the time saved", 1 - Math.exp(mean), 2 * error * Math.exp(mean));
  }

  private double stretch(boolean slowly) throws InterruptedException {
    slow = slowly;
    Thread.sleep(SETTLE_MILLIS);
    return rate(STRETCH_MILLIS);
  }

  private double rate(long millis) throws InterruptedException {
    long before = finished.sum();
    long start = System.nanoTime();
    Thread.sleep(millis);
    return (finished.sum() - before) * 1e9 / (System.nanoTime() - start);
  }
}
