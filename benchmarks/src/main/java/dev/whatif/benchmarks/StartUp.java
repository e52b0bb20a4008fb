package dev.whatif.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How much later a program is ready, and how much later it has ended. The program prints the time when it is ready. */
final class StartUp {
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final String PLAIN = "plain";

  private StartUp() {}

  static void measure(Class<?> main) throws IOException, InterruptedException {
    Map<String, List<Double>> ready = new LinkedHashMap<>();
    Map<String, List<Double>> ended = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (String way : List.of(PLAIN, "-javaagent", "whatif run")) {
        Jvm jvm = switch (way) {
          case PLAIN -> Jvm.of(main);
          case "-javaagent" -> Jvm.of(main).withAgent(Jvm.newProfile("start-up"), "");
          default -> Jvm.of(main).underWhatifRun(Jvm.newProfile("start-up"));
        };
        long start = System.currentTimeMillis();
        Jvm.Outcome outcome = jvm.run();
        ready.computeIfAbsent(way, key -> new ArrayList<>()).add((outcome.number(0) - start) / 1000);
        ended.computeIfAbsent(way, key -> new ArrayList<>()).add(outcome.seconds());
      }
    }
    double plain = Benchmarks.median(ready.getOrDefault(PLAIN, List.of()));
    ready.forEach((way, times) -> {
      double median = Benchmarks.median(times);
      System.out.printf("%-10s ready after %.2f s (%+.2f s, x%.2f), ended after %.2f s%n", way, median, median - plain,
          median / plain, Benchmarks.median(ended.getOrDefault(way, List.of())));
    });
  }
}
