package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.speedup.Load;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures one window: sets the speedup, lets queues settle, then counts progress from one visit to a later one. */
final class Windows {
  /** Both in virtual time, in which the program lives. */
  private static final long SETTLE_NANOS = 10 * Ticker.MILLISECOND;
  private static final long MEASURE_NANOS = 24 * Ticker.MILLISECOND;
  /** With this many visits in a window, drift is a greater error than chance, and brief windows suffer less from it. */
  private static final int PLENTY_OF_CYCLES = 500;
  private static final double BRIEF = 0.5;
  /** The progress visits that a window should hold at least. */
  private static final int MIN_CYCLES = 4;
  /** Threads that share a core take turns of a few milliseconds, and a window must hold many. */
  private static final int CROWDED_STRETCH = 2;
  private static final int UNMARKED_CYCLES = 25;
  private static final double BACKLOG = 2.5;
  private static final double CALM_DRIFT = 1.03;
  private static final int MAX_DRAINING_WINDOWS = 20;
  private static final int MAX_RETAKES = 2;
  private static final long POLL_NANOS = Ticker.MILLISECOND / 2;
  private static final long MIN_PATIENCE_NANOS = 100 * Ticker.MILLISECOND;
  /** Later than this, a wake-up of the experimenting thread shows that the machine stood still. */
  private static final long STALL_NANOS = 10 * Ticker.MILLISECOND;

  /** A hold is within the bound on pauses, and outlasts most replies. Threads run for a thousandth of it. */
  private static final long HOLD_NANOS = 200 * Ticker.MILLISECOND;
  private static final double HOLD_SPEEDUP = 0.999;

  private final SharedClock clock;
  private final Points points;
  private final Traffic traffic;
  private final JvmMeters meters;
  private final LoadGauge gauge;
  private final Ticker ticker;

  private final Disturbance pauses = new Disturbance();
  private final Disturbance compiling = new Disturbance();
  private final Disturbance coreWaits = new Disturbance();
  private long lateNanos;
  private long longestLatency;
  private long latestLatency = -1;
  /** The least latency of any baseline, less and less so as time passes. */
  private double calmLatency = Double.POSITIVE_INFINITY;

  Windows(Bench bench, Traffic traffic, LoadGauge gauge) {
    clock = bench.clock();
    points = bench.points();
    meters = bench.meters();
    ticker = bench.ticker();
    this.traffic = traffic;
    this.gauge = gauge;
  }

  /** The lengths that all windows of one experiment share. */
  record Lengths(long settle, long measure, long period, long patience, List<Point> awaited) {
    Lengths lasting(long nanos) {
      return new Lengths(settle, nanos, period, patience, awaited);
    }
  }

  /**
   * Lengths for an experiment that starts now.
   *
   * @param stretch how much longer than the least to make them
   * @param small whether the target is too small to move a bottleneck, whose queue would take time to show that
   */
  Lengths lengthsFor(Trial trial, double stretch, boolean small) {
    long gap = traffic.gap();
    // A window runs from visit to visit anyway, so a slow point needs no more than one.
    long cycles = Math.max(Math.min(MIN_CYCLES * gap, MIN_PATIENCE_NANOS), (long) (2 * trial.visitNanos()));
    boolean takesTurns = gauge.isOutcompeted() || (gauge.load() == Load.CROWDED && (!small || gauge.coresHaveQueues()));
    double scale = stretch * (takesTurns ? CROWDED_STRETCH : 1);
    boolean brief = small && PLENTY_OF_CYCLES * gap < BRIEF * MEASURE_NANOS;
    long settle = Math.max((long) (scale * SETTLE_NANOS), Math.max((long) trial.visitNanos(), 2 * longestLatency));
    long measure = Math.max((long) (scale * (brief ? BRIEF : 1) * MEASURE_NANOS), cycles);
    long patience = Math.max(MIN_PATIENCE_NANOS, 2 * Math.max(measure, MIN_CYCLES * gap) + gauge.period());
    return new Lengths(settle, measure, gauge.period(), patience, traffic.steady());
  }

  Window measure(Trial trial, double speedup, double slowdown, Lengths lengths) throws Ticker.Stopped {
    letQueuesDrain(trial, lengths);
    clock.set(trial, speedup, slowdown);
    pass(lengths.settle(), lengths.period());
    Take best = take(trial, speedup, slowdown, lengths, 0);
    for (int retakes = 0; retakes < MAX_RETAKES && best.disturbance() > 0; retakes++) {
      Take again = take(trial, speedup, slowdown, lengths, 0);
      best = again.disturbance() < best.disturbance() ? again : best;
    }
    return best.window();
  }

  /**
   * A placebo's window whose whole delay comes at its start, as this share of its length; with a share of 0, its baseline. A
   * point that is too slow to miss several visits meanwhile would show nothing, and gets no hold.
   */
  Window hold(Trial placebo, double share, Lengths lengths) throws Ticker.Stopped {
    if (share == 0 || MIN_CYCLES * traffic.gap() > HOLD_NANOS) {
      return measure(placebo, 0, 0, lengths.lasting(2 * HOLD_NANOS));
    }
    return take(placebo, share, 0, lengths.lasting((long) (HOLD_NANOS * (1 - share) / share)), HOLD_NANOS).window();
  }

  /** Requests that come by the clock queue up during delays. The next window must not add to that. */
  void letQueuesDrain(Trial trial, Lengths lengths) throws Ticker.Stopped {
    for (int i = 0; i < MAX_DRAINING_WINDOWS && mayHaveBacklog(lengths); i++) {
      clock.set(trial, 0, 0);
      take(trial, 0, 0, lengths.lasting(MEASURE_NANOS), 0);
    }
  }

  /** The first window of a run only finds out what is calm. */
  private boolean mayHaveBacklog(Lengths lengths) {
    return latestLatency < 0 ? lengths.awaited().stream().anyMatch(point -> point.kind() == PointKind.LATENCY)
        : latestLatency > BACKLOG * calmLatency;
  }

  /** Counts visits while the hooks are off. Nothing marks the edges then, so only a busy point gets a reading. */
  Window unhooked(Lengths lengths) throws Ticker.Stopped {
    Map<Point, Long> before = new LinkedHashMap<>();
    lengths.awaited().stream().filter(point -> point.kind() == PointKind.THROUGHPUT)
        .forEach(point -> before.put(point, point.visits()));
    long gcBefore = meters.gcNanos();
    long start = ticker.now();
    ticker.sleep(lengths.measure());
    long nanos = ticker.now() - start;
    List<Reading> readings = new ArrayList<>();
    before.forEach((point, visits) ->
        readings.add(new Reading(point.name(), point.kind(), point.visits() - visits, nanos, 0, 0, List.of())));
    readings.removeIf(reading -> reading.count() < UNMARKED_CYCLES);
    return new Window(0, 0, nanos, 0, meters.gcNanos() - gcBefore, 0, readings, Window.Seen.NOTHING, Window.Kind.UNHOOKED);
  }

  boolean canCountUnhooked(Lengths lengths) {
    return UNMARKED_CYCLES * traffic.gap() < lengths.measure() && !clock.isInGroup()
        && lengths.awaited().stream().anyMatch(point -> point.kind() == PointKind.THROUGHPUT);
  }

  /** A window, and how unusually disturbed it was. That is judged by causes, never by the progress that it saw. */
  private record Take(Window window, double disturbance) {}

  private Take take(Trial trial, double speedup, double slowdown, Lengths lengths, long hold) throws Ticker.Stopped {
    boolean baseline = speedup == 0 && slowdown == 0;
    if (baseline) {
      gauge.beginStretch();
    }
    lateNanos = 0;
    long jitBefore = meters.jitNanos();
    long coreWaitBefore = clock.coreWaitNanos();
    long gcBefore = meters.gcNanos();
    requestEdges(true);
    long start = ticker.now();
    Trial.Totals before = trial.totals();
    if (hold > 0) {
      awaitEdges(lengths);
      clock.set(trial, HOLD_SPEEDUP, 0);
      ticker.sleep(hold);
      clock.set(trial, 0, 0);
    }
    pass(lengths.measure(), lengths.period());
    Map<Point, Point.Edge> opened = awaitEdges(lengths);
    Trial.Totals totals = trial.totals().since(before);
    long nanos = ticker.now() - start;
    requestEdges(false);
    Map<Point, Point.Edge> closed = awaitEdges(lengths);
    long gc = meters.gcNanos() - gcBefore;
    if (baseline) {
      gauge.endStretch();
    }
    long stall = lengths.period() > 0 ? 0 : Math.max(0, lateNanos - gc);
    double disturbance = pauses.excess((gc + stall) / (double) nanos)
        + compiling.excess((meters.jitNanos() - jitBefore) / (double) nanos)
        + (gauge.load() == Load.SPARE ? coreWaits.excess((clock.coreWaitNanos() - coreWaitBefore) / (double) nanos) : 0);
    List<Reading> readings = readings(opened, closed, baseline);
    Window.Kind kind = hold > 0 ? Window.Kind.HOLD : Window.Kind.PLAIN;
    return new Take(
        new Window(speedup, slowdown, nanos, totals.ownNanos(), gc, stall, readings, seen(totals), kind), disturbance);
  }

  static Window.Seen seen(Trial.Totals totals) {
    return new Window.Seen(
        totals.offCoreNanos(), totals.relayedNanos(), totals.addedNanos(), totals.visits(), totals.handOffs(), totals.wakeUps());
  }

  private List<Reading> readings(Map<Point, Point.Edge> opened, Map<Point, Point.Edge> closed, boolean baseline) {
    List<Reading> readings = new ArrayList<>();
    long latency = 0;
    for (Map.Entry<Point, Point.Edge> first : opened.entrySet()) {
      Point.Edge last = closed.get(first.getKey());
      if (last != null && last.visits() > first.getValue().visits() && last.virtualTime() > first.getValue().virtualTime()) {
        Reading reading = first.getKey().between(first.getValue(), last);
        readings.add(reading);
        latency = Math.max(latency, reading.latencyNanos() / reading.count());
      }
    }
    latestLatency = latency;
    if (baseline && latency > 0) {
      calmLatency = Math.min((double) latency, calmLatency * CALM_DRIFT);
    }
    if (baseline) {
      longestLatency = latency;
    }
    return readings;
  }

  /** Lets this much virtual time pass, and a whole number of the quota's periods if there is one. */
  private void pass(long virtualNanos, long period) throws Ticker.Stopped {
    long start = ticker.now();
    long startDelay = clock.delayAt(System.nanoTime());
    long left = virtualNanos;
    while (left > POLL_NANOS) {
      long elapsed = ticker.now() - start;
      // At the pace so far, so that this thread takes a core from the program as seldom as it can.
      sleep(left == virtualNanos ? left : (long) (left * Math.min(MIN_CYCLES, elapsed / (double) (virtualNanos - left))));
      left = virtualNanos - Math.max(1, ticker.now() - start - (clock.delayAt(System.nanoTime()) - startDelay));
    }
    if (period > 0) {
      sleep(period - (ticker.now() - start) % period);
    }
  }

  private void requestEdges(boolean opening) {
    for (Point point : points.all()) {
      point.requestEdge(opening);
    }
  }

  private Map<Point, Point.Edge> awaitEdges(Lengths lengths) throws Ticker.Stopped {
    long start = ticker.now();
    for (Point point : lengths.awaited()) {
      while (point.edge() == null && ticker.now() - start < lengths.patience()) {
        sleep(POLL_NANOS + (ticker.now() - start) / 2);
      }
    }
    Map<Point, Point.Edge> edges = new LinkedHashMap<>();
    for (Point point : points.all()) {
      Point.Edge edge = point.edge();
      if (edge != null) {
        edges.put(point, edge);
      }
    }
    return edges;
  }

  private void sleep(long nanos) throws Ticker.Stopped {
    long late = ticker.sleep(nanos);
    if (late > STALL_NANOS) {
      lateNanos += late;
    }
  }
}
