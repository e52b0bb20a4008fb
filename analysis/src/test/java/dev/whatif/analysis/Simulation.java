package dev.whatif.analysis;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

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
  /** Whether what absorbs the delay is no clock but a wait that no hook sees. Its work is not made up after a stop. */
  boolean unseenWait;
  /** The lines whose time is all spent in such a wait. */
  final Set<Target> blocked = new HashSet<>();
  /** The lines whose virtual speedups are lost, though their real changes are not. */
  final Set<Target> deaf = new HashSet<>();
  /** How many times slower than at its best the program is in each window. */
  IntToDoubleFunction level = window -> 1;
  /** The degrees of freedom of the noise, which is normal if this is 0. */
  int tails;
  /** For each unit of progress. */
  double wakeUps;
  /** To each line, for each unit of progress. */
  long calls;
  int windows;

  Simulation(long seed, double noise) {
    this.random = new Random(seed * 7919 + 13);
    this.planner = new Planner(analysis, SPEEDUPS, random.nextLong()).withRealSlowdowns();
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
    analysis.add(new Experiment("run", plan.target(), "Cart.java", 1 + windows,
        plan.steps().stream().map(step -> window(line, step, plan.kind())).toList()));
  }

  private Window window(Line line, Plan.Step step, Plan.Kind planned) {
    int index = windows++;
    double speedup = step.speedup();
    double whole = line != null && line.runs.test(index) ? line.share : 0;
    double work = line != null && blocked.contains(line.target) ? 0 : whole;
    double added = step.slowdown() * (planned == Plan.Kind.SLOWDOWN ? whole : work);
    boolean hold = planned == Plan.Kind.HOLD && speedup > 0;
    double absorbing = hold && unseenWait ? 0 : paced;
    double delay = line != null ? (work + added) * speedup : speedup / (1 - speedup + absorbing * speedup);
    double saved = line != null && deaf.contains(line.target) ? -added : delay - added;
    double gain = whole == 0 || saved == 0 ? 0 : line.truth.applyAsDouble(saved / whole);
    double virtual = (1 - gain) * (1 - Math.min(slack, absorbing * delay)) * Math.exp(noise * deviate());
    if (random.nextDouble() < wildChance) {
      virtual += 0.3 + 2 * random.nextDouble();
    }
    double gc = random.nextDouble() < gcChance ? virtual * gcShare * 2 * random.nextDouble() : 0;
    double unit = level.applyAsDouble(index);
    long nanos = nanos(unit * (virtual + delay + gc));
    Reading reading = new Reading("done", kind, VISITS, nanos, nanos(unit * delay), 0, List.of());
    return new Window(speedup, step.slowdown(), nanos, nanos(work), nanos(gc), 0, List.of(reading),
        new Window.Seen(nanos(whole - work), 0, nanos(added), line == null ? 0 : calls * VISITS, 0,
            (long) (wakeUps * VISITS)),
        hold ? Window.Kind.HOLD : Window.Kind.PLAIN);
  }

  private double deviate() {
    double normal = random.nextGaussian();
    double squares = 0;
    for (int i = 0; i < tails; i++) {
      squares += Math.pow(random.nextGaussian(), 2);
    }
    return tails == 0 ? normal : normal / Math.sqrt(squares / tails);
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
