package dev.whatif.analysis.internal;

import dev.whatif.analysis.Measurement;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All observations of one progress point. Its targets share what is known about the noise. */
final class PointModel {
  /** A series adds at most this many times the usual variance to the pool, so one wild series widens only its own curve. */
  private static final double POOL_CAP = 9;

  private final String name;
  private final PointKind kind;
  private Noise noise = new Noise();
  private final Map<Target, Series> series = new LinkedHashMap<>();
  private final Series placebo = new Series(noise);
  /** The placebo's effect on the rate of a latency point's spans. */
  private final Series arrivals = new Series(new Noise());
  private final Replicas replicas = new Replicas();
  private Cell batchBaselines = new Cell(noise);
  private double batchUnit;
  private long pairs;
  private long disturbedPairs;
  private double baselineCount;
  private double baselineNanos;
  private double baselineLatencyNanos;

  /** The fitted curves, and the placebo's verdict on them. */
  record Fits(Map<Target, Fit> curves, Placebo placebo) {}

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
  @Nullable Reading readingIn(Window window) {
    for (Reading reading : window.readings()) {
      if (reading.kind() == kind && reading.point().equals(name)) {
        return reading.count() > 0 && Cost.of(window, reading, kind).isUsable() ? reading : null;
      }
    }
    return null;
  }

  void add(String run, @Nullable Target target, List<Window> windows) {
    Cost baseline = null;
    List<Long> latencies = List.of();
    Cost baselineRate = null;
    for (Window window : windows) {
      Reading reading = window.isBaseline() ? readingIn(window) : null;
      if (reading != null) {
        Cost cost = Cost.of(window, reading, kind);
        baseline = baseline == null ? cost : baseline.meanWith(cost);
        baselineRate = target == null ? Cost.of(window, reading, PointKind.THROUGHPUT) : null;
        replicas.addBaseline(run, reading);
        latencies = reading.latencies();
        baselineCount += (double) reading.count();
        baselineNanos += (double) reading.nanos();
        baselineLatencyNanos += (double) reading.latencyNanos();
      }
    }
    for (Window window : windows) {
      Reading reading = window.speedup() > 0 || kind == PointKind.RUN_TIME ? readingIn(window) : null;
      if (reading == null) {
        continue;
      }
      Cost cost = Cost.of(window, reading, kind);
      if (kind == PointKind.RUN_TIME) {
        addRun(run, new Replicas.Run(target, window.speedup(), cost));
      } else if (baseline != null && target != null) {
        Series own = seriesOf(target);
        addPair(own, window.speedup(), baseline, cost, cost.isOtherPhaseThan(baseline));
        boolean disturbed = cost.disturbed() || baseline.disturbed();
        pairs++;
        disturbedPairs += disturbed ? 1 : 0;
        if (!latencies.isEmpty() && !reading.latencies().isEmpty() && (!disturbed || 2 * disturbedPairs > pairs + 4)) {
          own.addLatencies(window.speedup(), replicas.scaled(run, latencies), replicas.scaled(run, reading.latencies()));
        }
      } else if (baseline != null && baselineRate != null) {
        addPair(placebo, window.speedup(), baseline, cost, false);
        Cost rate = Cost.of(window, reading, PointKind.THROUGHPUT);
        if (kind == PointKind.LATENCY && rate.isUsable() && baselineRate.isUsable()) {
          addPair(arrivals, window.speedup(), baselineRate, rate, false);
        }
      }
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
      seriesOf(run.target()).add(run.speedup(), gain, reach, false);
    }
  }

  Series seriesOf(Target target) {
    return series.computeIfAbsent(target, key -> new Series(noise));
  }

  List<Measurement> measurements(Target target, int limit) {
    double unit = batchBaselines.added() == 0 ? 1 : 1 - batchBaselines.moments().gain();
    return series.containsKey(target) ? seriesOf(target).measurements(unit, limit) : List.of();
  }

  long batchBaselines() {
    return batchBaselines.added();
  }

  long added(Target target, double speedup) {
    return series.containsKey(target) ? seriesOf(target).added(speedup) : 0;
  }

  double baselineNanos() {
    return baselineCount == 0 ? 0 : (kind == PointKind.LATENCY ? baselineLatencyNanos : baselineNanos) / baselineCount;
  }

  Fits fit() {
    if (replicas.needPooling()) {
      noise = new Noise();
      batchBaselines = new Cell(noise);
      series.clear();
      replicas.pool(this::poolRun);
    }
    Moments baselines = batchBaselines.moments();
    Variance pool = pool(baselines);
    Map<Target, Fit> curves = new HashMap<>();
    if (kind == PointKind.RUN_TIME) {
      if (baselines.count() > 0) {
        series.forEach((target, own) -> curves.put(target, own.fit(pool, baselines)));
      }
      return new Fits(curves, Placebo.NOT_NEEDED);
    }
    series.forEach((target, own) -> curves.put(target, own.fit(pool)));
    Level level = placeboLevel(placebo, pool);
    if (level == null) {
      return new Fits(curves, curves.isEmpty() ? Placebo.NOT_NEEDED : Placebo.MISSING);
    }
    if (kind == PointKind.THROUGHPUT) {
      return new Fits(curves, Placebo.ofThroughput(level, curves.values()));
    }
    arrivals.screen();
    Level rate = placeboLevel(arrivals, Variance.UNKNOWN);
    Placebo pace = rate == null ? Placebo.MISSING : Placebo.ofThroughput(rate, List.of());
    return new Fits(curves, Placebo.ofLatency(level, pace, baselineLatencyNanos / baselineNanos));
  }

  private static @Nullable Level placeboLevel(Series observations, Variance pool) {
    List<Level> levels = observations.levels(pool);
    return levels.isEmpty() ? null : levels.get(levels.size() - 1);
  }

  private Variance pool(Moments baselines) {
    List<Series> all = new ArrayList<>(series.values());
    all.add(placebo);
    double squares = baselines.noise();
    double degrees = baselines.degrees();
    for (Series each : all) {
      each.screen();
      squares += Math.min(each.squares(), each.degrees() * POOL_CAP * Math.pow(noise.scale(), 2));
      degrees += each.degrees();
    }
    return degrees == 0 ? Variance.UNKNOWN : new Variance(squares / degrees, degrees);
  }
}
