package dev.whatif.benchmarks;

import dev.whatif.benchmarks.programs.Hello;
import dev.whatif.benchmarks.programs.SpringService;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the benchmarks whose names begin with one of the arguments, or all of them. */
public final class Benchmarks {
  private static final int BAD_USAGE = 2;

  private interface Benchmark {
    void run() throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Map<String, Benchmark> all = all();
    for (String prefix : args) {
      if (all.keySet().stream().noneMatch(name -> name.startsWith(prefix))) {
        System.err.println("No benchmark's name begins with '" + prefix + "'. The names are " + String.join(", ", all.keySet()));
        System.exit(BAD_USAGE);
      }
    }
    System.out.printf("JDK %s, %d cores%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
    for (Map.Entry<String, Benchmark> entry : all.entrySet()) {
      if (args.length == 0 || Stream.of(args).anyMatch(entry.getKey()::startsWith)) {
        System.out.println("\n# " + entry.getKey());
        entry.getValue().run();
      }
    }
  }

  private static Map<String, Benchmark> all() {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("progress-point", Micro::progressPoint);
    all.put("locks", Micro::locks);
    all.put("live", LiveCost::operations);
    all.put("regions", ContextCosts::regions);
    for (String operation : List.of("executor", "future", "fork", "virtualThread")) {
      all.put("hand-over/" + operation, () -> ContextCosts.handOver(operation));
    }
    all.put("start-up/hello", () -> StartUp.measure(Hello.class));
    all.put("start-up/spring", () -> StartUp.measure(SpringService.class));
    all.put("memory/platform", () -> Memory.measure("platform", 2000));
    all.put("memory/virtual", () -> Memory.measure("virtual", 100_000));
    all.put("report/usual", () -> ReportTime.measure(500, 40));
    all.put("report/huge", () -> ReportTime.measure(1_000_000, 200));
    all.put("until-settled/demo", Settling::measureDemo);
    all.put("system/one-client", () -> Systems.measure(1));
    all.put("system/four-clients", () -> Systems.measure(4));
    all.put("replicas", Systems::replicas);
    for (Library library : Library.values()) {
      all.put("until-settled/" + library, () -> Settling.measure(library));
      all.put("agreement/" + library, () -> Agreement.measure(library));
      all.put("overhead/" + library, () -> Overhead.measure(library, "speedups=0"));
      all.put("max-slowdown/" + library, () -> Overhead.measure(library, "max-slowdown=5%25"));
      all.put("attach/" + library, () -> LiveCost.attach(library));
      all.put("real-change/" + library, () -> RealChange.measure(library));
    }
    return all;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
