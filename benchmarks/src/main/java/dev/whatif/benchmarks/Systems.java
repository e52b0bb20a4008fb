package dev.whatif.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Result;
import dev.whatif.benchmarks.programs.Services;
import dev.whatif.benchmarks.programs.Step;
import dev.whatif.profile.ProfileReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Predictions for a system of three JVMs, beside the gains from really shortening its steps. */
final class Systems {
  private static final int SECONDS = Integer.getInteger("seconds", 50);
  private static final int[] PERCENTS = {25, 50, 75};
  private static final double[] SLOWNESSES = {1, 2, 1.4, 2.8};

  private Systems() {}

  /** The three JVMs, last first. */
  private static final class Running implements AutoCloseable {
    private final Deque<Process> parts = new ArrayDeque<>();

    Running(int clients, double slowness, @Nullable Path profile) throws IOException {
      String back = start(profile, slowness, "back").inputReader(UTF_8).readLine();
      String front = start(profile, slowness, "front", back).inputReader(UTF_8).readLine();
      start(profile, slowness, "client", front, clients).inputReader(UTF_8).readLine();
    }

    private Process start(@Nullable Path profile, double slowness, Object... arguments) throws IOException {
      Jvm jvm = Jvm.of(Services.class, arguments).withFlags("-Dslowness=" + slowness, "-Dwhatif.process=" + arguments[0]);
      String name = Services.class.getName();
      if (profile != null) {
        String group = "benchmark-" + ProcessHandle.current().pid();
        jvm = jvm.withAgent(profile, "group=" + group + ",progress=" + name + "#done,scope=" + name);
      }
      parts.push(new ProcessBuilder(jvm.command()).redirectError(Redirect.INHERIT).start());
      return parts.getFirst();
    }

    double nanosPerRequest(Step step, int percent) throws IOException {
      Process client = parts.getFirst();
      client.outputWriter(UTF_8).append("/" + step + "/" + percent + "\n").flush();
      return Double.parseDouble(client.inputReader(UTF_8).readLine());
    }

    @Override
    public void close() throws IOException {
      for (Process part : parts) {
        part.getOutputStream().close();
        part.onExit().join();
      }
    }
  }

  static void measure(int clients) throws IOException, InterruptedException {
    compare(realGains(clients), Jvm.analyse(profile("system-" + clients, clients, 1, SECONDS)));
  }

  private static void compare(Map<List<Object>, List<Double>> real, Result result) {
    double errors = 0;
    for (Step step : Step.values()) {
      Optional<Opportunity> found = find(result, step);
      System.out.printf("%-7s in %-6s %2.0f%% of the CPU:", step, found.map(it -> it.target().process()).orElse("?"),
          100 * found.map(Opportunity::ordinary).map(Hotspot::cpuShare).orElse(0.0));
      for (int percent : PERCENTS) {
        double truth = 100 * midMean(real.getOrDefault(List.of(step, percent), List.of()));
        double predicted = 100 * found.map(it -> it.at(percent / 100.0).gain()).orElse(0.0);
        errors += Math.abs(predicted - truth);
        System.out.printf("  %d%% faster: real %4.1f, predicted %4.1f;", percent, truth, predicted);
      }
      System.out.println();
    }
    System.out.printf("mean error %.1f points after %d experiments; first is %s%n",
        errors / PERCENTS.length / Step.values().length, result.experiments(),
        result.points().get(0).opportunities().get(0).target().method());
  }

  /** Each replica is a whole system, and does a different multiple of the work as if on a slower host. */
  static void replicas() throws IOException, InterruptedException {
    Analysis pooled = new Analysis();
    for (int i = 0; i < SLOWNESSES.length; i++) {
      Path profile = profile("replica-" + i, 1, SLOWNESSES[i], SECONDS / 3);
      ProfileReader.read(profile, pooled::add);
      Result own = Jvm.analyse(profile);
      System.out.printf("replica %d, %.1f ms a request: %s; the first %d pooled: %s%n", i + 1,
          own.points().get(0).baselineNanos() / 1e6, queryGain(own), i + 1, queryGain(pooled.result()));
    }
  }

  private static String queryGain(Result result) {
    return find(result, Step.QUERY).map(it -> {
      Gain gain = it.at(0.5);
      return String.format(Locale.ROOT, "%.1f +- %.1f (%d experiments)", 100 * gain.gain(), 100 * gain.margin(),
          it.experiments());
    }).orElse("not tried");
  }

  private static Optional<Opportunity> find(Result result, Step step) {
    return result.points().stream().flatMap(point -> point.opportunities().stream())
        .filter(it -> it.target().method().equalsIgnoreCase(step.name())).findFirst();
  }

  private static Path profile(String name, int clients, double slowness, int seconds) throws IOException, InterruptedException {
    Path profile = Jvm.newProfile(name);
    Running system = new Running(clients, slowness, profile);
    try (system) {
      TimeUnit.SECONDS.sleep(seconds);
    }
    return profile;
  }

  /** Every round has each speedup next to a baseline, so that the machine's drift cancels. */
  private static Map<List<Object>, List<Double>> realGains(int clients) throws IOException, InterruptedException {
    Map<List<Object>, List<Double>> gains = new HashMap<>();
    try (Running system = new Running(clients, 1, null)) {
      TimeUnit.SECONDS.sleep(1);
      for (long start = System.nanoTime(); System.nanoTime() - start < TimeUnit.SECONDS.toNanos(SECONDS); ) {
        for (Step step : Step.values()) {
          double baseline = system.nanosPerRequest(step, 0);
          for (int percent : PERCENTS) {
            gains.computeIfAbsent(List.of(step, percent), key -> new ArrayList<>())
                .add(1 - system.nanosPerRequest(step, percent) / baseline);
          }
        }
      }
    }
    return gains;
  }

  /** The mean of the middle half. */
  private static double midMean(List<Double> values) {
    int cut = values.size() / 4;
    return values.stream().sorted().skip(cut).limit(values.size() - 2L * cut).mapToDouble(value -> value).average().orElseThrow();
  }
}
