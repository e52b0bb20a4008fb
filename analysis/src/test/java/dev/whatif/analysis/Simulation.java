package dev.whatif.analysis;

import dev.whatif.analysis.Planner.Plan;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;

/** A made-up program whose true gains are known, profiled by the real planner and estimator. */
final class Simulation {
  static final List<Double> SPEEDUPS = List.of(0.25, 0.5, 0.75);
  static final double UNIT = 1e6;
  static final int VISITS = 50;

  /** A line that takes {@code share} of the time in the windows in which it runs. */
  record Line(Target target, double share, DoubleUnaryOperator truth, IntPredicate runs) {}

  final Analysis analysis = new Analysis();
  final Planner planner;
  final Random random;
  final Map<Target, Line> lines = new LinkedHashMap<>();
  final List<Plan> plans = new ArrayList<>();
  PointKind kind = PointKind.THROUGHPUT;
  double noise;
  /** The chance that a window is lengthened by a collection that is recorded, or by a stall that is not. */
  double gcChance;
  double gcShare = 0.5;
  double wildChance;
  /** The share of the work that arrives by the clock, and how much delay it can absorb. */
  double paced;
  double slack = 1;
  int windows;

  Simulation(long seed, double noise) {
    this.random = new Random(seed * 7919 + 13);
    this.planner = new Planner(analysis, SPEEDUPS, random.nextLong());
    this.noise = noise;
  }

  Target line(double share, DoubleUnaryOperator truth, IntPredicate runs) {
    Target target = new Target("com.acme.Cart", "total", lines.size() + 1);
    lines.put(target, new Line(target, share, truth, runs));
    planner.offer(target, share);
    return target;
  }

  Target line(double share, DoubleUnaryOperator truth) {
    return line(share, truth, window -> true);
  }

  Target critical(double share) {
    return line(share, speedup -> share * speedup);
  }

  Target irrelevant(double share) {
    return line(share, speedup -> 0);
  }

  Simulation experiments(int count) {
    for (int i = 0; i < count; i++) {
      run(planner.next());
    }
    return this;
  }

  /** Runs for this long, at 50 ms a window. */
  Simulation seconds(int seconds) {
    while (windows < 20 * seconds) {
      run(planner.next());
    }
    return this;
  }

  void run(Plan plan) {
    plans.add(plan);
    Line line = lines.get(plan.target());
    analysis.add(
        new Experiment("run", plan.target(), "Cart.java", 0, plan.speedups().stream().map(each -> window(line, each)).toList()));
  }

  private Window window(Line line, double speedup) {
    int index = windows++;
    boolean runs = line != null && line.runs.test(index);
    double work = runs ? line.share : 0;
    double gain = runs && speedup > 0 ? line.truth.applyAsDouble(speedup) : 0;
    double delay = line != null ? work * speedup : speedup / (1 - speedup + paced * speedup);
    double virtual = (1 - gain) * (1 - Math.min(slack, paced * delay)) * Math.exp(noise * random.nextGaussian());
    if (random.nextDouble() < wildChance) {
      virtual += 0.3 + 2 * random.nextDouble();
    }
    double gc = random.nextDouble() < gcChance ? virtual * gcShare * 2 * random.nextDouble() : 0;
    long nanos = nanos(virtual + delay + gc);
    Reading reading = new Reading("done", kind, VISITS, nanos, nanos(delay), 0, List.of());
    return new Window(speedup, 0, nanos, nanos(work), nanos(gc), 0, List.of(reading));
  }

  private static long nanos(double units) {
    return Math.round(units * UNIT * VISITS);
  }

  Point point() {
    return analysis.result().points().get(0);
  }

  Opportunity of(Target target) {
    return point().opportunities().stream().filter(each -> each.target().equals(target)).findFirst().orElseThrow();
  }
}
