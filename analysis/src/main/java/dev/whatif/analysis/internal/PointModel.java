package dev.whatif.analysis.internal;

import dev.whatif.analysis.Measurement;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All observations of one progress point. Its targets share what is known about the noise. */
final class PointModel {
  /** A series adds at most this many times the usual variance to the pool, so one wild series widens only its own curve. */
  private static final double POOL_CAP = 9;

  private final String name;
  private final PointKind kind;
  private Noise noise = new Noise();
  private final Noise slowdownNoise = new Noise();
  private final Map<Target, TargetModel> targets = new LinkedHashMap<>();
  private final Series placebo = new Series(noise);
  /** The placebo's effect on the rate of a latency point's spans. */
  private final Series arrivals = new Series(new Noise());
  private final Series holds = new Series(new Noise());
  private final Series unhooked = new Series(new Noise());
  /** The baselines of the placebos, in which no probe is armed. */
  final Footprint unprobed = new Footprint();
  private final UsualCost usualCost = new UsualCost();
  private final Backlogs backlogs = new Backlogs();
  private final Replicas replicas = new Replicas();
  private Cell batchBaselines = new Cell(noise);
  private double batchUnit;
  private long pairs;
  private long disturbedPairs;
  private double baselineCount;
  private double baselineNanos;
  private double baselineLatencyNanos;
  private double delayedCount;
  private double wakeUps;

  /** What each kind of experiment says of one target; null where it has had none. */
  record TargetFits(TargetModel model, @Nullable Fit virtual, @Nullable SlowdownFit real, @Nullable Verification check) {}

  /**
   * The fitted curves, and the placebos' verdicts on them.
   *
   * @param unhooked what switching the hooks off gains; null if that is unknown
   */
  record Fits(Map<Target, TargetFits> targets, Placebo placebo, CatchUp catchUp, @Nullable Level unhooked) {}

  /** The baseline windows of one experiment, as one. */
  private record Baseline(Cost cost, Cost rate, List<Long> latencies, Window window) {}

  PointModel(String name, PointKind kind) {
    this.name = name;
    this.kind = kind;
  }

  String name() {
    return name;
  }

  PointKind kind() {
    return kind;
  }

  /** This point's reading in a window, if it has one that can be used. */
  private @Nullable Reading readingIn(Window window) {
    for (Reading reading : window.readings()) {
      if (reading.kind() == kind && reading.point().equals(name)) {
        return reading.count() > 0 && Cost.of(window, reading, kind).isUsable() ? reading : null;
      }
    }
    return null;
  }

  void add(String run, @Nullable Target target, List<Window> windows) {
    Baseline baseline = addBaselines(run, target, windows);
    Cost slowed = null;
    Cost undone = null;
    double slowdown = 0;
    for (Window window : windows) {
      Reading reading = !window.isBaseline() || kind == PointKind.RUN_TIME ? readingIn(window) : null;
      if (reading == null) {
        continue;
      }
      Cost cost = Cost.of(window, reading, kind);
      if (window.speedup() > 0) {
        // Only while there are delays do the hooks notice that a monitor blocked.
        delayedCount += (double) reading.count();
        wakeUps += (double) window.seen().wakeUps();
      }
      if (baseline != null && kind == PointKind.LATENCY && window.slowdown() == 0 && window.kind() == Window.Kind.PLAIN) {
        backlogs.add(baseline.cost, cost);
      }
      if (kind == PointKind.RUN_TIME) {
        addRun(run, new Replicas.Run(target, window.speedup(), cost, window));
      } else if (baseline != null && target == null) {
        addPlacebo(baseline, window, reading, cost);
      } else if (baseline != null && target != null && window.slowdown() == 0) {
        addSpeedup(run, modelOf(target).speedups, baseline, window.speedup(), reading, cost);
        modelOf(target).footprint.addSpeedup(baseline.cost, cost);
      } else if (baseline != null && target != null && window.speedup() == 0) {
        slowed = cost;
        slowdown = window.slowdown();
        modelOf(target).slowdowns.add(slowdown, baseline.cost.gainOver(cost.time()), cost.share(cost.added()),
            cost.disturbed() || baseline.cost.disturbed());
      } else {
        undone = cost;
      }
    }
    if (baseline != null && target != null && slowed != null) {
      modelOf(target).besideSlowdowns.add(baseline.cost, baseline.window);
      if (undone != null) {
        modelOf(target).verifier.add(slowdown, baseline.cost, slowed, undone);
      }
    }
  }

  private @Nullable Baseline addBaselines(String run, @Nullable Target target, List<Window> windows) {
    Baseline baseline = null;
    for (Window window : windows) {
      Reading reading = window.isBaseline() ? readingIn(window) : null;
      if (reading != null) {
        Cost own = Cost.of(window, reading, kind);
        // A target's long baseline may hold a rare visit to it, and a latency's its tail.
        Cost cost = usualCost.isExceededBy(own.time(), noise) && target == null && kind == PointKind.THROUGHPUT
            ? own.asDisturbed() : own;
        baseline = new Baseline(baseline == null ? cost : baseline.cost.meanWith(cost),
            Cost.of(window, reading, PointKind.THROUGHPUT), reading.latencies(), window);
        replicas.addBaseline(run, reading);
        baselineCount += (double) reading.count();
        baselineNanos += (double) reading.nanos();
        baselineLatencyNanos += (double) reading.latencyNanos();
        if (kind != PointKind.RUN_TIME) {
          (target == null ? unprobed : modelOf(target).footprint).add(cost, window);
        }
      }
    }
    return baseline;
  }

  private void addSpeedup(String run, Series into, Baseline baseline, double speedup, Reading reading, Cost cost) {
    addPair(into, speedup, baseline.cost, cost, cost.isOtherPhaseThan(baseline.cost));
    boolean disturbed = cost.disturbed() || baseline.cost.disturbed();
    pairs++;
    disturbedPairs += disturbed ? 1 : 0;
    if (!baseline.latencies.isEmpty() && !reading.latencies().isEmpty() && (!disturbed || 2 * disturbedPairs > pairs + 4)) {
      into.addLatencies(speedup, replicas.scaled(run, baseline.latencies), replicas.scaled(run, reading.latencies()));
    }
  }

  private void addPlacebo(Baseline baseline, Window window, Reading reading, Cost cost) {
    if (window.kind() == Window.Kind.PLAIN) {
      addPair(placebo, window.speedup(), baseline.cost, cost, false);
    } else if (kind == PointKind.THROUGHPUT) {
      addPair(window.kind() == Window.Kind.HOLD ? holds : unhooked, window.speedup(), baseline.cost, cost, false);
    }
    Cost rate = Cost.of(window, reading, PointKind.THROUGHPUT);
    if (kind == PointKind.LATENCY && window.kind() == Window.Kind.PLAIN && rate.isUsable() && baseline.rate.isUsable()) {
      addPair(arrivals, window.speedup(), baseline.rate, rate, false);
    }
  }

  private static void addPair(Series into, double speedup, Cost baseline, Cost cost, boolean phaseChanged) {
    into.add(speedup, cost.gainOver(baseline.time()), cost.reachIn(baseline.time()),
        phaseChanged || cost.disturbed() || baseline.disturbed());
  }

  private void addRun(String id, Replicas.Run run) {
    if (batchUnit == 0) {
      batchUnit = run.cost().time();
    }
    replicas.addRun(id, run);
    poolRun(run, run.cost().gainOver(batchUnit), run.cost().reachIn(batchUnit));
  }

  private void poolRun(Replicas.Run run, double gain, double reach) {
    if (run.speedup() == 0) {
      batchBaselines.add(gain, 0, false);
    } else if (run.target() != null) {
      modelOf(run.target()).speedups.add(run.speedup(), gain, reach, false);
      modelOf(run.target()).footprint.add(run.cost(), run.window());
    }
  }

  private TargetModel modelOf(Target target) {
    return targets.computeIfAbsent(target, key -> new TargetModel(noise, slowdownNoise));
  }

  List<Measurement> measurements(Target target, int limit) {
    double unit = batchBaselines.added() == 0 ? 1 : 1 - batchBaselines.moments().gain();
    return targets.containsKey(target) ? modelOf(target).speedups.measurements(unit, limit) : List.of();
  }

  long batchBaselines() {
    return batchBaselines.added();
  }

  long added(Target target, double speedup) {
    return targets.containsKey(target) ? modelOf(target).speedups.added(speedup) : 0;
  }

  double baselineNanos() {
    return baselineCount == 0 ? 0 : (kind == PointKind.LATENCY ? baselineLatencyNanos : baselineNanos) / baselineCount;
  }

  /** How many units of progress are under way at once: a thread that is busy all the time is this small a share of the cost. */
  double concurrency() {
    return kind == PointKind.LATENCY && baselineLatencyNanos > 0 && baselineNanos > 0 ? baselineLatencyNanos / baselineNanos : 1;
  }

  double wakeUpsPerNano() {
    return delayedCount <= 0 || baselineNanos <= 0 ? 0 : wakeUps / delayedCount * baselineCount / baselineNanos;
  }

  /** How often the program passes the probes of all the targets that were tried. */
  double probesPerNano() {
    return targets.values().stream().mapToDouble(each -> each.footprint.visitsPerNano()).sum();
  }

  Fits fit() {
    if (replicas.needPooling()) {
      noise = new Noise();
      batchBaselines = new Cell(noise);
      targets.clear();
      replicas.pool(this::poolRun);
    }
    Moments baselines = batchBaselines.moments();
    Variance pool =
        pool(Stream.concat(targets.values().stream().map(each -> each.speedups), Stream.of(placebo)), noise, baselines);
    Variance slowdownPool = pool(targets.values().stream().map(each -> each.slowdowns), slowdownNoise, new Moments());
    Map<Target, TargetFits> fits = new LinkedHashMap<>();
    targets.forEach((target, own) -> {
      boolean fitted = !own.speedups.isEmpty() && (kind != PointKind.RUN_TIME || baselines.count() > 0);
      Fit virtual = !fitted ? null : kind == PointKind.RUN_TIME ? own.speedups.fit(pool, baselines) : own.speedups.fit(pool);
      fits.put(target, new TargetFits(own, virtual, own.slowdowns.slowdownFit(slowdownPool, kind),
          own.verifier.added() == 0 ? null : own.verifier.verify(target, name, kind, pool)));
    });
    holds.screen();
    // Holds are long, so the noise of slowdowns, which are shorter, is a safe guess at theirs.
    CatchUp catchUp = CatchUp.of(lastLevel(holds, slowdownPool), holds.ownVariance(slowdownPool).degrees());
    unhooked.screen();
    Placebo verdict = judgePlacebo(pool, fits.values().stream().anyMatch(each -> each.virtual != null));
    return new Fits(fits, verdict, catchUp, lastLevel(unhooked, pool));
  }

  private Placebo judgePlacebo(Variance pool, boolean hasCurves) {
    Level level = lastLevel(placebo, pool);
    if (level == null) {
      return hasCurves && kind != PointKind.RUN_TIME ? Placebo.MISSING : Placebo.NOT_NEEDED;
    }
    if (kind == PointKind.THROUGHPUT) {
      return Placebo.ofThroughput(level);
    }
    if (backlogs.areCommon()) {
      return Placebo.QUEUEING;
    }
    arrivals.screen();
    Level rate = lastLevel(arrivals, Variance.UNKNOWN);
    return Placebo.ofLatency(level, rate == null ? Placebo.MISSING : Placebo.ofThroughput(rate), concurrency());
  }

  private static @Nullable Level lastLevel(Series observations, Variance pool) {
    List<Level> levels = observations.levels(pool);
    return levels.isEmpty() ? null : levels.get(levels.size() - 1);
  }

  private static Variance pool(Stream<Series> all, Noise noise, Moments baselines) {
    double squares = baselines.noise();
    double degrees = baselines.degrees();
    for (Series each : all.toList()) {
      each.screen();
      squares += Math.min(each.squares(), each.degrees() * POOL_CAP * Math.pow(noise.scale(), 2));
      degrees += each.degrees();
    }
    return degrees == 0 ? Variance.UNKNOWN : new Variance(squares / degrees, degrees);
  }
}
