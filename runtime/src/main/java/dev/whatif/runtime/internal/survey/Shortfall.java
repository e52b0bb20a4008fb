package dev.whatif.runtime.internal.survey;

import dev.whatif.runtime.internal.program.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The CPU time of one stretch that perf has no Java stack for: time in the kernel, and in stubs that it cannot unwind. It is
 * given to the code where the timer found more time than perf did.
 */
final class Shortfall {
  /** Taking the samples costs each thread a few per cent, which no sample shows. */
  static final double NOTABLE_IN_THREAD = 0.08;
  /** The timer has few samples, and takes a thread that waits for a core in native code for one that is blocked. */
  private static final double MOST_UNDERCOUNT = 2;
  private static final Frame ELSEWHERE = new Frame("", "", 0);

  private final Predicate<String> scope;
  private final List<Sample> seen;
  private final List<Sample> timed;
  private long cpuNanos;
  private long nanos;

  /**
   * Compares the samples with the threads' clocks.
   *
   * @param cpuByThread what each thread that is still alive used in the stretch
   */
  Shortfall(List<Sample> perf, List<Sample> timer, Map<Long, Long> cpuByThread, Predicate<String> scope) {
    this.scope = scope;
    Map<Long, Long> used = byThread(timer);
    used.putAll(cpuByThread);
    Map<Long, Long> sampled = byThread(perf);
    Set<Long> lacking = new HashSet<>();
    used.forEach((thread, cpu) -> {
      long missing = cpu - sampled.getOrDefault(thread, 0L);
      cpuNanos += cpu;
      if (missing > NOTABLE_IN_THREAD * cpu) {
        lacking.add(thread);
        nanos += missing;
      }
    });
    seen = perf.stream().filter(sample -> lacking.contains(sample.thread())).toList();
    timed = timer.stream().filter(sample -> lacking.contains(sample.thread())).toList();
  }

  private static Map<Long, Long> byThread(List<Sample> samples) {
    Map<Long, Long> sums = new HashMap<>();
    samples.forEach(sample -> sums.merge(sample.thread(), sample.nanos(), Long::sum));
    return sums;
  }

  /** The time that is missing. */
  long nanos() {
    return nanos;
  }

  /** All that the program's threads used. */
  long cpuNanos() {
    return cpuNanos;
  }

  /** The timer's samples, weighed so that they make up as much of the missing time as they can. */
  List<Sample> explanation() {
    List<Sample> added = new ArrayList<>();
    // A call out of the scope is where time goes missing, and the timer knows its line.
    fill(added, true);
    // Within the scope the timer blames the nearest safepoint, so a line with too many samples means little.
    fill(added, false);
    return added;
  }

  /** Whether this is time in whatif's own hooks, such as a pause. */
  boolean isOverhead(Sample sample) {
    return Names.isWhatif(placeOf(sample, false).className());
  }

  private void fill(List<Sample> added, boolean callsOut) {
    List<Sample> chosen = timed.stream().filter(sample -> callsOut(sample) == callsOut).toList();
    Map<Frame, Long> offered = byPlace(chosen, callsOut);
    Map<Frame, Long> lacks = byPlace(timed, callsOut);
    byPlace(seen, callsOut).forEach((place, time) -> lacks.merge(place, -time, Long::sum));
    byPlace(added, callsOut).forEach((place, time) -> lacks.merge(place, -time, Long::sum));
    lacks.replaceAll((place, lack) -> Math.max(0, Math.min(lack, offered.getOrDefault(place, 0L))));
    long wanted = lacks.values().stream().mapToLong(Long::longValue).sum();
    double most = callsOut ? MOST_UNDERCOUNT : 1;
    double scale = Math.min(most, (nanos - added.stream().mapToLong(Sample::nanos).sum()) / (double) Math.max(1, wanted));
    for (Sample sample : chosen) {
      Frame place = placeOf(sample, callsOut);
      long share = (long) (scale * sample.nanos() * lacks.getOrDefault(place, 0L) / Math.max(1, offered.getOrDefault(place, 0L)));
      if (share > 0) {
        added.add(sample.weighing(share));
      }
    }
  }

  private boolean callsOut(Sample sample) {
    Frame top = sample.stack().get(0);
    return top.line() == Frame.NATIVE || !scope.test(top.className());
  }

  private Map<Frame, Long> byPlace(List<Sample> samples, boolean byLine) {
    Map<Frame, Long> sums = new HashMap<>();
    samples.forEach(sample -> sums.merge(placeOf(sample, byLine), sample.nanos(), Long::sum));
    return sums;
  }

  private Frame placeOf(Sample sample, boolean byLine) {
    for (Frame frame : sample.stack()) {
      if (scope.test(frame.className()) || Names.isWhatif(frame.className())) {
        return new Frame(frame.className(), frame.method(), byLine ? Math.max(0, frame.line()) : 0);
      }
    }
    return ELSEWHERE;
  }
}
