package dev.whatif.spark;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import sales.Steps;

/** Sets predictions beside the gains from really shortening each step. For an idle machine; see docs/spark.md. */
public final class Accuracy {
  private static final Path FOLDER = Path.of("target/accuracy").toAbsolutePath();
  private static final List<Double> SPEEDUPS = List.of(0.25, 0.5, 0.75);
  private static final List<String> PARTS = List.of("once-truth", "once", "skewed-truth", "skewed", "locked-truth", "locked");
  private static final long SECONDS = Long.getLong("seconds", 50);
  private static final int WARM_UP_RUNS = 10;
  private static final int SCALE_OF_ONE_RUN = 16;

  private record Job(String name, String master, List<String> steps) {}

  private static final Job SKEWED = new Job("skewed", SparkRun.TWO_EXECUTORS, List.of("reconcile", "enrich"));
  private static final Job LOCKED = new Job("locked", SparkRun.TWO_THREADS, List.of("book", "enrich"));

  private Accuracy() {}

  public static void main(String[] parts) throws IOException, InterruptedException {
    Files.createDirectories(FOLDER);
    for (String part : parts.length > 0 ? List.of(parts) : PARTS) {
      System.out.println(part);
      switch (part) {
        case "skewed-truth" -> measureTruth(SKEWED);
        case "skewed" -> predict(SKEWED);
        case "once-truth" -> measureTruthOfOnlyRun();
        case "once" -> predictOnlyRun();
        case "locked-truth" -> measureTruth(LOCKED);
        case "locked" -> predict(LOCKED);
        default -> throw new IllegalArgumentException("no part is named " + part);
      }
    }
  }

  /** Runs all variants by turns, without whatif. */
  private static void measureTruth(Job job) throws IOException, InterruptedException {
    List<Steps> variants = new ArrayList<>(List.of(Steps.PLAIN, Steps.PLAIN));
    job.steps().forEach(step -> SPEEDUPS.forEach(speedup -> variants.add(new Steps(step, speedup))));
    Map<Steps, List<Long>> times = new HashMap<>();
    Random random = new Random(1);
    try (SparkRun spark = start(job.master(), false)) {
      for (int i = 0; i < WARM_UP_RUNS; i++) {
        spark.run(job.name(), 1, Steps.PLAIN);
      }
      for (long start = System.nanoTime(); isWithinTime(start); ) {
        Collections.shuffle(variants, random);
        for (Steps steps : variants) {
          times.computeIfAbsent(steps, first -> new ArrayList<>()).add(spark.run(job.name(), 1, steps).nanos());
        }
      }
      spark.finish();
    }
    Properties gains = new Properties();
    times.forEach((steps, nanos) -> gains.put(key(steps), Double.toString(1 - mean(nanos) / mean(times.get(Steps.PLAIN)))));
    System.out.printf("  a run takes %.0f ms%n", mean(times.get(Steps.PLAIN)) / 1e6);
    store(job.name(), gains);
  }

  private static void predict(Job job) throws IOException, InterruptedException {
    Properties truth = load(job.name());
    try (SparkRun spark = start(job.master(), true)) {
      spark.run(job.name(), 1, Steps.PLAIN);
      List<Long> times = new ArrayList<>();
      for (long start = System.nanoTime(); isWithinTime(start); ) {
        times.add(spark.run(job.name(), 1, Steps.PLAIN).nanos());
      }
      spark.finish();
      System.out.printf("  %d runs of %.0f ms%n", times.size(), mean(times) / 1e6);
      spark.result().points().stream().filter(point -> point.name().startsWith("tasks"))
          .forEach(point -> print(point, job, truth));
      spark.result().notes().forEach(note -> System.out.println("  " + note));
    }
  }

  /** A job that runs only once, each time in a new cluster. */
  private static void measureTruthOfOnlyRun() throws IOException {
    double plain = lengthOfOnlyRun(Steps.PLAIN);
    Properties gains = new Properties();
    for (double speedup : SPEEDUPS) {
      Steps steps = new Steps("reconcile", speedup);
      gains.put(key(steps), Double.toString(1 - lengthOfOnlyRun(steps) / plain));
    }
    System.out.printf("  the run takes %.0f ms%n", plain / 1e6);
    store("once", gains);
  }

  private static void predictOnlyRun() throws IOException, InterruptedException {
    try (SparkRun spark = start(SKEWED.master(), true)) {
      long nanos = spark.run(SKEWED.name(), SCALE_OF_ONE_RUN, Steps.PLAIN).nanos();
      spark.finish();
      System.out.printf("  the run takes %.0f ms with the wait for the agent%n", nanos / 1e6);
      print(spark.point("tasks"), SKEWED, load("once"));
      spark.result().notes().forEach(note -> System.out.println("  " + note));
    }
  }

  private static void store(String name, Properties gains) throws IOException {
    try (Writer out = Files.newBufferedWriter(FOLDER.resolve(name + ".properties"))) {
      gains.store(out, null);
    }
  }

  private static Properties load(String name) throws IOException {
    Properties gains = new Properties();
    try (Reader in = Files.newBufferedReader(FOLDER.resolve(name + ".properties"))) {
      gains.load(in);
    }
    return gains;
  }

  private static double lengthOfOnlyRun(Steps steps) throws IOException {
    try (SparkRun spark = start(SKEWED.master(), false)) {
      return spark.run(SKEWED.name(), SCALE_OF_ONE_RUN, steps).nanos();
    }
  }

  private static void print(Point point, Job job, Properties truth) {
    System.out.println("  " + point.name() + (point.caveat() == null ? "" : ": " + point.caveat()));
    for (Opportunity each : point.opportunities()) {
      if (!job.steps().contains(each.target().method())) {
        continue;
      }
      System.out.printf("    %-10s %3.0f%% of CPU", each.target().method(), 100 * each.ordinary().cpuShare());
      for (Gain gain : each.curve()) {
        String real = truth.getProperty(key(new Steps(each.target().method(), gain.speedup())), "NaN");
        System.out.printf(" | %.0f%%: %5.1f (%5.1f to %5.1f), real %5.1f", 100 * gain.speedup(), 100 * gain.gain(),
            100 * gain.low(), 100 * gain.high(), 100 * Double.parseDouble(real));
      }
      System.out.println();
    }
  }

  private static SparkRun start(String master, boolean profiled) throws IOException {
    return new SparkRun(Files.createTempDirectory(FOLDER, "run"), master, profiled);
  }

  private static boolean isWithinTime(long start) {
    return System.nanoTime() - start < TimeUnit.SECONDS.toNanos(SECONDS);
  }

  private static String key(Steps steps) {
    return steps.shortened() + "@" + steps.speedup();
  }

  private static double mean(List<Long> nanos) {
    return nanos.stream().mapToLong(Long::longValue).average().orElseThrow();
  }
}
