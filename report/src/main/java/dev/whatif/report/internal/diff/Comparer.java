package dev.whatif.report.internal.diff;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Details.PointId;
import dev.whatif.report.internal.Mean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, at one progress point, which targets got faster from one build to the next and what that should have gained. */
public final class Comparer {
  /** A target's time differs by this share between two runs of the same code. */
  private static final double USUAL_DRIFT = 0.1;
  /** And the whole program's by this. */
  private static final double RUN_DRIFT = 0.02;
  private static final double SAMPLE_NANOS = 5e6;
  /** A target whose time changed by less than this share of a unit of progress cannot matter. */
  private static final double SMALLEST_CHANGE = 0.01;

  private final Build before;
  private final Build after;

  /** One build's findings at the point. */
  public static final class Build {
    private final Point point;
    private final PointId id;
    private final Details details;
    private final Map<Target, Change.Side> sides = new LinkedHashMap<>();
    private final Map<Target, Double> times = new HashMap<>();

    public Build(Point point, Details details) {
      this.point = point;
      this.id = PointId.of(point);
      this.details = details;
      int rank = 0;
      for (Opportunity each : point.opportunities()) {
        rank += each.verdict() == Verdict.GAIN ? 1 : 0;
        sides.put(each.target(), new Change.Side(each.target(), each.verdict() == Verdict.GAIN ? rank : 0, each));
      }
      for (Target target : details.targets()) {
        sides.putIfAbsent(target, new Change.Side(target, 0, null));
        Time time = time(target);
        times.put(target, time == null ? 0 : time.nanos);
      }
    }

    /** Null where neither a probe nor a survey measured it. */
    private @Nullable Time time(Target target) {
      Mean probed = details.probed(target, id);
      if (probed != null) {
        return new Time(probed.value(), probed.margin());
      }
      double sampled = details.sampled(target, id);
      double samples = Math.max(1, details.sampledNanos(target) / SAMPLE_NANOS);
      return Double.isNaN(sampled) ? null : new Time(sampled, sampled * (USUAL_DRIFT + 2 / Math.sqrt(samples)));
    }

    /** The method that calls the target most. */
    private Optional<String> callerOf(Target target) {
      return details.sampled().callersOf(target).calls().stream().findFirst().map(way -> nameOf(way.lines().get(0)));
    }

    private Details.Pace pace() {
      return Objects.requireNonNull(details.paceOf(id));
    }
  }

  /** A target's own time per unit of progress, and half the width of its interval. */
  private record Time(double nanos, double margin) {
    boolean differsFrom(Time other) {
      return Math.abs(nanos - other.nanos) > Math.max(USUAL_DRIFT * nanos, Math.hypot(margin, other.margin));
    }
  }

  private Comparer(Build before, Build after) {
    this.before = before;
    this.after = after;
  }

  /** Both builds must have measured the point's baseline. */
  public static Comparison compare(Build before, Build after, boolean sameCode) {
    return new Comparer(before, after).compare(sameCode);
  }

  private Comparison compare(boolean sameCode) {
    Map<Target, Target> matches = sameCode
        ? after.times.keySet().stream().filter(before.times::containsKey).collect(Collectors.toMap(line -> line, line -> line))
        : LineMatcher.match(before.times, after.times);
    Map<Target, Change.Side> fresh = new LinkedHashMap<>(after.sides);
    matches.values().forEach(fresh::remove);
    List<Target> unclaimed = new ArrayList<>(fresh.keySet());
    List<Change> changes = new ArrayList<>();
    for (Change.Side from : before.sides.values()) {
      Target to = matches.get(from.target());
      double speedup = speedup(from.target(), to, 0);
      if (speedup > 0) {
        speedup = speedup(from.target(), to, claimReplacements(from.target(), unclaimed));
      }
      changes.add(new Change(from, to == null ? null : after.sides.get(to), speedup));
    }
    changes.removeIf(each -> each.speedup() == 0 && Math.min(rank(each.from()), rank(each.to())) == Integer.MAX_VALUE);
    fresh.values().stream().filter(to -> to.rank() > 0 || matters(after.times.getOrDefault(to.target(), 0.0)))
        .forEach(to -> changes.add(new Change(null, to, 0)));
    changes.sort(Comparator.comparing((Change each) -> each.speedup() == 0).thenComparingInt(each -> rank(each.to()))
        .thenComparingInt(each -> rank(each.from())).thenComparing(Change::label));
    return new Comparison(before.point, after.point, measured(), predicted(changes), List.copyOf(changes));
  }

  /** Rewritten code still costs what replaced it: new targets in its method, or called from there or from its caller. */
  private double claimReplacements(Target old, List<Target> unclaimed) {
    String method = LineMatcher.methodOf(old);
    List<String> callers = Stream.concat(Stream.of(nameOf(old)), before.callerOf(old).stream()).toList();
    List<Target> replacements = unclaimed.stream()
        .filter(each -> each.isPlain() && old.isPlain() && each.process().equals(old.process()))
        .filter(each -> LineMatcher.methodOf(each).equals(method) || after.callerOf(each).filter(callers::contains).isPresent())
        .toList();
    unclaimed.removeAll(replacements);
    return replacements.stream().mapToDouble(each -> after.times.getOrDefault(each, 0.0)).sum();
  }

  private static String nameOf(Target target) {
    return target.className() + "#" + target.method();
  }

  private boolean matters(double nanos) {
    return Math.abs(nanos) > SMALLEST_CHANGE * before.point.baselineNanos();
  }

  private static int rank(Change.@Nullable Side side) {
    return side == null || side.rank() == 0 ? Integer.MAX_VALUE : side.rank();
  }

  private double speedup(Target from, @Nullable Target to, double addedNanos) {
    Time old = before.time(from);
    Time now = after.time(to == null ? new Target("", "", 0).in(from.process()) : to);
    if (old == null || now == null || old.nanos <= 0) {
      return 0;
    }
    now = new Time(now.nanos + addedNanos, now.margin);
    // Work in the background takes less time per unit of progress whenever the progress is faster.
    double pace = after.pace().period().value() / before.pace().period().value();
    boolean background = rank(before.sides.get(from)) == Integer.MAX_VALUE
        && !new Time(old.nanos * pace, old.margin * pace).differsFrom(now);
    return !background && old.differsFrom(now) && matters(old.nanos - now.nanos) ? 1 - now.nanos / old.nanos : 0;
  }

  private Gain measured() {
    Mean old = before.pace().cost();
    Mean now = after.pace().cost();
    double ratio = after.point.baselineNanos() / before.point.baselineNanos();
    double margin = ratio * Math.hypot(RUN_DRIFT, Math.hypot(old.margin() / old.value(), now.margin() / now.value()));
    return new Gain(0, 1 - ratio, 1 - ratio - margin, Math.min(1, 1 - ratio + margin));
  }

  /**
   * The gains of several lines or methods are added, as holds for steps that follow each other. A region may hold the same
   * change again, so it speaks only when they do not, and then alone.
   */
  private static @Nullable Gain predicted(List<Change> changes) {
    List<Gain> gains = new ArrayList<>();
    List<Gain> overlapping = new ArrayList<>();
    for (Change each : changes) {
      if (each.speedup() > 0 && each.from() != null && each.from().opportunity() != null) {
        (each.from().target().isPlain() ? gains : overlapping).add(extended(each.from().opportunity(), each.speedup()));
      }
    }
    return gains.stream().reduce((one, other) -> new Gain(0, one.gain() + other.gain(), one.low() + other.low(),
        one.high() + other.high())).or(() -> overlapping.stream().max(Comparator.comparingDouble(Gain::gain))).orElse(null);
  }

  /** Past its last entry, a curve is taken to keep its last slope, but may level off. */
  private static Gain extended(Opportunity opportunity, double speedup) {
    Gain last = opportunity.last();
    if (speedup <= last.speedup()) {
      return opportunity.at(speedup);
    }
    double step = Math.min(0.1, last.speedup());
    double more = (last.gain() - opportunity.at(last.speedup() - step).gain()) / step * (speedup - last.speedup());
    return new Gain(speedup, last.gain() + more, last.low() + Math.min(0, more), last.high() + Math.max(0, more));
  }
}
