package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.program.Program;
import dev.whatif.runtime.internal.program.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches in rounds. Each one samples stacks, and counts the returns of the methods that the round before found busiest. */
final class Scout {
  static final String NOTHING_FOUND = "No method looked like a unit of work: none under much of the program's time returned"
      + " steadily, about twice a second or more.";

  private static final int MAX_COUNTED = 12;
  /** One deep stack must leave room for other threads' work. */
  private static final int MAX_COUNTED_OF_ONE_JOB = 8;
  private static final int SLICES = 8;
  private static final int LEAST_ACTIVE_SLICES = 6;
  private static final long SHORTEST_SLICE_NANOS = 80 * Ticker.MILLISECOND;
  private static final long LONGEST_SLICE_NANOS = 8 * SHORTEST_SLICE_NANOS;

  /**
   * A method to count.
   *
   * @param work the method whose samples stand for it
   * @param handles what it counts, if it is a known request handler
   */
  record Prospect(Spec spec, Target work, @Nullable String handles) {}

  private final Bench bench;
  private final Predicate<String> scope;
  private final List<Prospect> handlers = new ArrayList<>();
  /** Methods that did not return steadily when they were last counted, such as those that hold the program's loops. */
  private final Set<Target> unsteady = new HashSet<>();
  private List<Prospect> counted = List.of();
  private List<Point> counters = List.of();
  private List<Prospect> next = List.of();
  private long sliceNanos = SHORTEST_SLICE_NANOS;
  private boolean complete;

  Scout(Bench bench, Predicate<String> scope) {
    this.bench = bench;
    // With a library as the scope, the unit of work is still most likely in the code that calls it.
    Scope ownCode = Scope.of(Program.detect(), List.of(), bench.options().exclude());
    this.scope = scope.or(ownCode::contains);
    for (Handler handler : Handler.values()) {
      handlers.add(new Prospect(handler.spec(), handler.work(), handler.counts));
    }
  }

  /** Watches for one round, and returns its suggestions, best first. */
  List<Suggestion> watch() throws Ticker.Stopped {
    if (!counted.containsAll(next)) {
      count(next);
    }
    MethodTimes times = new MethodTimes(scope);
    long[][] returns = new long[counters.size()][SLICES + 1];
    long nanos = observe(times, returns);
    Map<Prospect, Double> rates = new LinkedHashMap<>();
    for (int i = 0; i < returns.length; i++) {
      Prospect prospect = counted.get(i);
      unsteady.add(prospect.work());
      if (isSteady(returns[i]) && (prospect.handles() != null || times.of(prospect.work()).nanos() > 0)) {
        unsteady.remove(prospect.work());
        rates.put(prospect, (returns[i][SLICES] - returns[i][0]) * (double) Ticker.SECOND / nanos);
      }
    }
    Set<Target> background = rates.isEmpty() ? Set.of() : onDaemonThreadsOnly();
    Predicate<Prospect> onDaemon = prospect -> background.contains(times.rootOf(prospect.work()));
    // Where all work is on daemon threads, that says nothing.
    boolean telling = !rates.keySet().stream().allMatch(onDaemon);
    List<Suggestion> steady = new ArrayList<>();
    rates.forEach((each, rate) -> steady.add(
        Suggestion.of(each, times.of(each.work()), rate, nanos, times.cpuNanos(), telling && onDaemon.test(each))));
    List<Suggestion> ranked = Ranking.of(steady, times);
    plan(times, Ranking.unitsAmong(steady), ranked.isEmpty() ? 0 : ranked.get(0).usage().weight());
    if (complete && (ranked.isEmpty() || !ranked.get(0).isConvincing())) {
      sliceNanos = Math.min(LONGEST_SLICE_NANOS, 2 * sliceNanos);
    }
    return ranked;
  }

  /** Whether the last round left no method uncounted that might beat its best. */
  boolean isComplete() {
    return complete;
  }

  /** Stops counting all others, and gives the experiments this one. */
  Point adopt(Suggestion suggestion) {
    count(List.of(new Prospect(suggestion.spec(), suggestion.work(), suggestion.handles())));
    bench.points().adopt(counters.get(0));
    return counters.get(0);
  }

  /** Takes every counter out of the code. */
  void withdraw() {
    if (!counted.isEmpty()) {
      count(List.of());
    }
  }

  private void count(List<Prospect> prospects) {
    counted = prospects;
    counters = bench.points().guess(prospects.stream().map(each -> each.spec() + Reading.GUESS).toList());
    bench.weaver().guess(prospects.stream().map(Prospect::spec).toList(), Points.FIRST_GUESS);
  }

  /** Fills in the counters' totals at each edge of a slice, and returns how long that took. */
  private long observe(MethodTimes times, long[][] returns) throws Ticker.Stopped {
    bench.surveyor().tally().showTo(times);
    bench.surveyor().start();
    long start = bench.ticker().now();
    try {
      for (int edge = 0; edge <= SLICES; edge++) {
        bench.ticker().sleep(edge == 0 ? 0 : sliceNanos);
        for (int i = 0; i < returns.length; i++) {
          returns[i][edge] = counters.get(i).visits();
        }
      }
      return bench.ticker().now() - start;
    } finally {
      bench.surveyor().stop();
      bench.surveyor().tally().showTo((stack, cpu, wait) -> {});
    }
  }

  /** Whether totals at the edges of slices rose in most slices, and still do at the end. */
  static boolean isSteady(long[] totals) {
    int active = 0;
    for (int i = 1; i < totals.length; i++) {
      active += totals[i] > totals[i - 1] ? 1 : 0;
    }
    return active >= LEAST_ACTIVE_SLICES && totals[totals.length - 1] > totals[totals.length - 3];
  }

  /** Each change of the counted methods makes the JIT start over, so it takes one that is new and might be the best. */
  private void plan(MethodTimes times, Set<Target> units, double bestWeight) {
    List<Prospect> wanted = prospectsIn(times);
    complete = counted.containsAll(handlers) && wanted.stream()
        .filter(each -> !counted.contains(each) && !unsteady.contains(each.work()))
        .noneMatch(each -> times.of(each.work()).weight() > bestWeight / 2 && times.shareUnder(units, each.work()) < 0.5);
    wanted.addAll(0, handlers);
    next = complete ? counted : wanted;
  }

  private List<Prospect> prospectsIn(MethodTimes times) {
    List<Prospect> prospects = new ArrayList<>();
    Map<Target, Integer> perRoot = new HashMap<>();
    for (Target method : times.busiest().stream().sorted(Comparator.comparing(unsteady::contains)).toList()) {
      if (prospects.size() < MAX_COUNTED && handlers.stream().noneMatch(handler -> handler.work().equals(method))
          && perRoot.merge(times.rootOf(method), 1, Integer::sum) <= MAX_COUNTED_OF_ONE_JOB) {
        try {
          prospects.add(new Prospect(Spec.parse(method.className() + "#" + method.method()), method, null));
        } catch (BadInputException unspeakable) {
          unsteady.add(method); // Some languages allow names that no SPEC can hold.
        }
      }
    }
    return prospects;
  }

  private static Set<Target> onDaemonThreadsOnly() {
    Set<Target> daemon = new HashSet<>();
    Set<Target> other = new HashSet<>();
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      for (StackTraceElement frame : thread.getValue()) {
        (thread.getKey().isDaemon() ? daemon : other).add(new Target(frame.getClassName(), frame.getMethodName(), 0));
      }
    }
    daemon.removeAll(other);
    return daemon;
  }
}
