package dev.whatif.report.internal;

import dev.whatif.analysis.Hotspot;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The sum of one build's surveys, with all that the estimator leaves out: every target, callers and regions. */
public final class Sampled {
  private static final int MAX_WAYS = 256;

  private static final class Time {
    final Map<List<Target>, Long> calls = new HashMap<>();
    final Map<List<Target>, Long> submitters = new HashMap<>();
    double cpu;
    double wait;

    void add(Survey.Share share) {
      cpu += (double) share.cpuNanos();
      wait += (double) share.waitNanos();
      for (Survey.Caller caller : share.callers()) {
        add(calls, caller.calls(), caller.nanos());
        add(submitters, caller.submitters(), caller.nanos());
      }
    }

    private static void add(Map<List<Target>, Long> ways, List<Target> way, long nanos) {
      if (!way.isEmpty() && (ways.size() < MAX_WAYS || ways.containsKey(way))) {
        ways.merge(way, nanos, Long::sum);
      }
    }
  }

  private final Map<Target, Time> code = new HashMap<>();
  /** The lines of each method together. */
  private final Map<Target, Time> methods = new HashMap<>();
  private final Map<Target, Time> contexts = new HashMap<>();
  private final Time nothing = new Time();
  private double cpuNanos;
  private double waitNanos;

  void add(Survey survey) {
    cpuNanos += (double) survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      waitNanos += (double) share.waitNanos();
      code.computeIfAbsent(share.target(), first -> new Time()).add(share);
      methods.computeIfAbsent(share.target().wholeMethod(), first -> new Time()).add(share);
    }
    survey.contexts().forEach(share -> contexts.computeIfAbsent(share.target(), first -> new Time()).add(share));
  }

  /** The lines or methods that were sampled. They do not overlap. */
  Set<Target> code() {
    return code.keySet();
  }

  /** On and off the CPU, in scope or not. */
  double allNanos() {
    return cpuNanos + waitNanos;
  }

  /** On and off the CPU. A method whose lines were sampled has none itself. */
  double nanos(Target target) {
    Time time = (target.isPlain() ? code : contexts).getOrDefault(target, nothing);
    return time.cpu + time.wait;
  }

  /** These targets with their shares, largest first. */
  List<Hotspot> hotspots(Stream<Target> targets) {
    return targets.sorted(Comparator.comparingDouble((Target target) -> -nanos(target)).thenComparing(Target::toString)
        .thenComparing(Target::process)).map(target -> {
          Time time = (target.isPlain() ? code : contexts).getOrDefault(target, nothing);
          return new Hotspot(target, time.cpu / Math.max(1, cpuNanos), time.wait / Math.max(1, allNanos()));
        }).toList();
  }

  public List<RegionTree> regions() {
    return RegionTree.of(hotspots(contexts.keySet().stream().filter(target -> target.isRegion() && target.within().isEmpty())));
  }

  /** A method has the callers of its lines. */
  public Callers callersOf(Target target) {
    Time time = target.isPlain() ? (target.isLine() ? code : methods).get(target) : null;
    return time == null ? Callers.NONE : Callers.of(time.calls, time.submitters, time.cpu + time.wait);
  }
}
