package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.Names;
import dev.whatif.runtime.internal.program.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The CPU time of stacks with no frame in scope, as in a library's own thread. No line of the program is charged with it, so
 * where it is most of the program's, a few of the library's methods are, and the report says so. Used under the tally's lock.
 */
public final class UnscopedWork {
  private static final double NOTABLE_SHARE = 0.5;
  /** With less CPU time than this, a few samples more or less would decide. */
  private static final long JUDGED_NANOS = 50_000_000;
  private static final int MAX_STACKS = 50_000;
  private static final int MAX_LIBRARIES_NAMED = 3;
  private static final int MAX_OWN_NAMED = 8;
  private static final double LEAST_NAMED_SHARE = 0.1;

  private final Scope scope;
  private final LibraryMethods methods;
  private final List<Sample> unscoped = new ArrayList<>();
  /** The survey's other stacks: those in scope, and waits. */
  private final List<Sample> others = new ArrayList<>();
  /** Over all surveys, by what {@code --scope} would call them. */
  private final Map<String, Long> libraries = new HashMap<>();
  private final Map<String, Long> own = new HashMap<>();
  private long unscopedNanos;
  private long cpuNanos;

  public UnscopedWork(Scope scope) {
    this.scope = scope;
    methods = new LibraryMethods(scope::leavesOutByDefault);
  }

  /** Takes a sample's stack, and those of its frames that are in scope. */
  void add(List<Frame> stack, List<Frame> inScope, long cpu, long wait) {
    if (!stack.isEmpty() && unscoped.size() + others.size() < MAX_STACKS) {
      (inScope.isEmpty() && wait == 0 ? unscoped : others).add(new Sample(0, stack, cpu + wait));
    }
    if (!inScope.isEmpty()) {
      count(own, inScope.get(0), cpu + wait);
    }
  }

  private static void count(Map<String, Long> sums, Frame frame, long nanos) {
    String name = Names.scopeOf(frame.className());
    if (sums.size() < Tally.MAX_KEYS || sums.containsKey(name)) {
      sums.merge(name, nanos, Long::sum);
    }
  }

  /** Ends a survey that saw so much CPU time in all, and returns the shares of the libraries' methods. */
  List<Survey.Share> drain(long surveyCpuNanos, Callbacks callbacks) {
    long nanos = 0;
    for (Sample sample : unscoped) {
      nanos += sample.nanos();
      sample.stack().stream().filter(frame -> Names.isOrdinary(frame.className())).findFirst()
          .ifPresent(frame -> count(libraries, frame, sample.nanos()));
    }
    unscopedNanos += nanos;
    cpuNanos += surveyCpuNanos;
    if (scope.isDefault() && isNotable(nanos, surveyCpuNanos)) {
      methods.chooseAmong(unscoped, others);
    }
    Map<Target, Long> charged = methods.charge(unscoped, callbacks);
    unscoped.clear();
    others.clear();
    return charged.entrySet().stream().map(
        each -> new Survey.Share(each.getKey(), each.getValue(), 0, List.copyOf(callbacks.of(each.getKey())), List.of()))
        .toList();
  }

  private static boolean isNotable(long nanos, long all) {
    return nanos >= JUDGED_NANOS && nanos >= NOTABLE_SHARE * all;
  }

  /** Sentences for the report. A scope with no samples at all has its own. */
  public List<String> problems() {
    if (!isNotable(unscopedNanos, cpuNanos) || (own.isEmpty() && methods.isEmpty())) {
      return List.of();
    }
    String start = String.format(Locale.ROOT, "%.0f%% of the CPU time had no code in scope on its stack",
        100.0 * unscopedNanos / cpuNanos);
    List<String> busiest = largest(libraries, (long) (LEAST_NAMED_SHARE * unscopedNanos)).limit(MAX_LIBRARIES_NAMED).toList();
    if (busiest.isEmpty()) {
      return List.of(start + ", and is not ranked. It ran in the JDK's own code.");
    }
    // --scope replaces the default, so the program's own code must be named too.
    String options = Stream.concat(busiest.stream(), largest(own, 0).limit(scope.isDefault() ? MAX_OWN_NAMED : 0)).distinct()
        .map("--scope "::concat).collect(Collectors.joining(" "));
    return List.of(start + ": it ran in " + String.join(" and ", busiest)
        + (methods.isEmpty() ? ", and is not ranked." : ", whose busiest methods are ranked with all that they call.")
        + " To rank that code's lines, add " + options + ".");
  }

  private static Stream<String> largest(Map<String, Long> sums, long least) {
    return sums.entrySet().stream().filter(each -> each.getValue() >= least)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed()).map(Map.Entry::getKey);
  }
}
