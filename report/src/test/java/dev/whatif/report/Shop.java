package dev.whatif.report;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Mode;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Source;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the seeded profile of a simulated program, whose request runs its steps one after another. */
final class Shop {
  static final String CART = "com.acme.Cart";

  private final List<Step> steps = new ArrayList<>();
  private final String build;
  private final String point;
  private final List<Survey.Share> untried = new ArrayList<>();
  private List<Survey.Caller> callers = List.of(new Survey.Caller(inItsFile(new Target(CART, "checkout", 1)), 100_000_000));
  private Map<String, String> facts = Map.of();
  private int cores = 2;

  /** A step that is not critical runs on a thread that no request waits for. */
  private record Step(Target target, double micros, boolean critical) {}

  Shop(String build, String point) {
    this.build = build;
    this.point = point;
  }

  /** As the agent gives a target that is written in Java. */
  static Target inItsFile(Target target) {
    String file = target.className().replaceAll(".*\\.|\\$.*", "") + ".java";
    boolean needsOne = target.isLine() && target.source().file().isEmpty() && !target.className().endsWith("Kt");
    return needsOne ? target.writtenAt(new Source(target.className(), file, target.line())) : target;
  }

  Shop step(String method, int line, double micros) {
    steps.add(new Step(inItsFile(new Target(CART, method, line)), micros, true));
    return this;
  }

  Shop background(String className, int line, double micros) {
    steps.add(new Step(inItsFile(new Target(className, "audit", line)), micros, false));
    return this;
  }

  /** Any target that holds part of the steps' time. */
  Shop context(Target target, double micros) {
    steps.add(new Step(inItsFile(target), micros, true));
    return this;
  }

  /** Code or a region that was sampled and never tried. */
  Shop untried(Target target, double micros) {
    untried.add(new Survey.Share(inItsFile(target), (long) (1e6 * micros), 0));
    return this;
  }

  Shop callers(Survey.Caller... ways) {
    callers = List.of(ways);
    return this;
  }

  Shop facts(Map<String, String> given) {
    facts = given;
    return this;
  }

  Shop cores(int count) {
    cores = count;
    return this;
  }

  Path write(Path file, int rounds) throws IOException {
    String run = file.getFileName().toString();
    Random random = new Random(run.hashCode());
    double request = 1000 * steps.stream().filter(step -> step.critical && step.target.isPlain()).mapToDouble(Step::micros).sum();
    Map<Boolean, List<Survey.Share>> sampled = Stream.concat(untried.stream(),
        steps.stream().map(step -> new Survey.Share(step.target, (long) (1e6 * step.micros), 0, List.of(), callers)))
        .collect(Collectors.partitioningBy(share -> share.target().isPlain()));
    List<Survey.Share> shares = sampled.get(true);
    List<Entry> entries = new ArrayList<>(List.of(
        new RunStart(run, 1, "shop.jar", build, "17", cores, "perf", Mode.LINE, 7, List.of("com.acme"), facts),
        new Survey(run, (long) (1000 * request), shares.stream().mapToLong(Survey.Share::cpuNanos).sum() * 5 / 4, shares,
            sampled.get(false))));
    for (int round = 0; round < rounds; round++) {
      entries.add(experiment(run, new Step(null, request / 1000, false), request, entries.size(), random));
      for (Step step : steps) {
        entries.add(experiment(run, step, request, entries.size(), random));
      }
    }
    entries.add(new RunEnd(run, entries.size() * 400_000_000L, 0));
    try (ProfileWriter writer = ProfileWriter.open(file)) {
      for (Entry entry : entries) {
        writer.append(entry);
      }
    }
    return file;
  }

  private Experiment experiment(String run, Step step, double request, int index, Random random) {
    List<Window> windows = new ArrayList<>();
    for (double speedup : step.target == null ? List.of(0.0, 0.25) : List.of(0.0, 0.25, 0.5, 0.75)) {
      double delay = speedup * 1000 * step.micros;
      double virtual = (request - (step.critical ? delay : 0)) * (1 + 0.01 * random.nextGaussian());
      long nanos = (long) (100 * (virtual + delay));
      windows.add(new Window(speedup, 0, nanos, (long) (100_000 * step.micros), 0, 0, List.of(
          new Reading(point, PointKind.THROUGHPUT, 100, nanos, (long) (100 * delay), 0, List.of()),
          new Reading(point, PointKind.LATENCY, 100, nanos, (long) (100 * delay), (long) (100 * virtual), List.of()))));
    }
    return new Experiment(run, step.target, null, index * 400_000_000L, windows);
  }
}
