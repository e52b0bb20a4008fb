package dev.whatif.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The share of a real program's throughput that whatif costs. */
final class Overhead {
  private static final int SECONDS = Integer.getInteger("seconds", 50);
  /** Without probes, the JIT is done sooner. */
  private static final int PLAIN_SECONDS = SECONDS / 3;
  private static final int ROUNDS = Integer.getInteger("rounds", 3);

  private Overhead() {}

  /** Each profiled run is set against the plain runs before and after it. */
  static void measure(Library library, String options) throws IOException, InterruptedException {
    List<Double> losses = new ArrayList<>();
    double before = library.plain(PLAIN_SECONDS, "fast").run().number(0);
    for (int round = 0; round < ROUNDS; round++) {
      double profiled = library.profiled(SECONDS, "fast", Jvm.newProfile(library + "-overhead"), options).run().number(0);
      double after = library.plain(PLAIN_SECONDS, "fast").run().number(0);
      losses.add(1 - 2 * profiled / (before + after));
      System.out.printf("%.0f a second, between %.0f and %.0f without whatif%n", profiled, before, after);
      before = after;
    }
    System.out.printf("%s costs %.1f%%%n", options, 100 * Benchmarks.median(losses));
  }
}
