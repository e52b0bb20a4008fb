package dev.whatif.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The share of a real program's throughput that whatif costs. */
final class Overhead {
  private static final int SECONDS = Integer.getInteger("seconds", 100);
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final long TURN_MILLIS = 250;

  private Overhead() {}

  /** A plain and a profiled JVM take turns at the machine, whose speed drifts by more than whatif costs. */
  static void measure(Library library, String options) throws IOException, InterruptedException {
    List<Double> losses = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Jvm.Running plain = library.plain(SECONDS, "fast").start();
      Jvm.Running profiled = library.profiled(SECONDS, "fast", Jvm.newProfile(library + "-overhead"), options).start();
      takeTurns(plain.process(), profiled.process());
      double without = plain.await().number(0);
      double with = profiled.await().number(0);
      losses.add(1 - with / without);
      System.out.printf("%.0f a second, and %.0f without whatif%n", with, without);
    }
    System.out.printf("%s costs %.1f%%%n", options, 100 * Benchmarks.median(losses));
  }

  private static void takeTurns(Process one, Process other) throws IOException, InterruptedException {
    try {
      for (boolean first = true; one.isAlive() && other.isAlive(); first = !first) {
        signal("STOP", first ? other : one);
        signal("CONT", first ? one : other);
        Thread.sleep(TURN_MILLIS);
      }
    } finally {
      signal("CONT", one);
      signal("CONT", other);
    }
  }

  private static void signal(String name, Process process) throws IOException, InterruptedException {
    if (process.isAlive()) {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor();
    }
  }
}
