package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The methods out of scope that are targets, for time that no code in scope is charged with. The scope stays as it is, so the
 * program's lines keep the time of what they call, and a library's I/O thread is still known as one.
 */
final class LibraryMethods {
  private static final int MAX_METHODS = 16;
  /** Of the time that has no frame in scope. */
  private static final double LEAST_SHARE = 0.25;
  /** A probe also times a method's waits and its calls from the program, so it must have few of them. */
  private static final double MOST_OTHER_TIME = 0.1;

  private final Predicate<String> eligible;
  private final Set<Target> chosen = new HashSet<>();

  /** Asks about binary class names. */
  LibraryMethods(Predicate<String> eligible) {
    this.eligible = eligible;
  }

  boolean isEmpty() {
    return chosen.isEmpty();
  }

  /** Chooses the innermost methods with a large share. Unlike a thread's own loop, they return, so a probe can reach them. */
  void chooseAmong(List<Sample> unscoped, List<Sample> others) {
    double least = LEAST_SHARE * unscoped.stream().mapToLong(Sample::nanos).sum();
    Map<Target, Long> otherTimes = inclusiveTimes(others);
    List<Sample> left = new ArrayList<>(unscoped);
    while (chosen.size() < MAX_METHODS) {
      left.removeIf(sample -> sample.stack().stream().anyMatch(frame -> chosen.contains(methodOf(frame))));
      // Of methods with the same time, the first is the innermost.
      Target next = inclusiveTimes(left).entrySet().stream()
          .filter(each -> each.getValue() >= least && eligible.test(each.getKey().className())
              && otherTimes.getOrDefault(each.getKey(), 0L) <= MOST_OTHER_TIME * each.getValue())
          .min(Comparator.comparingLong(Map.Entry::getValue)).map(Map.Entry::getKey).orElse(null);
      if (next == null) {
        return;
      }
      chosen.add(next);
    }
  }

  private static Map<Target, Long> inclusiveTimes(List<Sample> samples) {
    Map<Target, Long> times = new LinkedHashMap<>();
    for (Sample sample : samples) {
      Set<Target> onStack = new LinkedHashSet<>();
      // A native method has no code to probe. perf shows it as a frame with no line.
      sample.stack().stream().filter(frame -> frame.line() > 0).forEach(frame -> onStack.add(methodOf(frame)));
      onStack.forEach(method -> times.merge(method, sample.nanos(), Long::sum));
    }
    return times;
  }

  /** Charges each sample to its innermost chosen method, which the probes of those further out must then leave out. */
  Map<Target, Long> charge(List<Sample> unscoped, Callbacks callbacks) {
    Map<Target, Long> times = new HashMap<>();
    for (Sample sample : isEmpty() ? List.<Sample>of() : unscoped) {
      List<Frame> frames = sample.stack().stream().filter(frame -> chosen.contains(methodOf(frame))).toList();
      if (!frames.isEmpty()) {
        times.merge(methodOf(frames.get(0)), sample.nanos(), Long::sum);
      }
      for (int i = 1; i < frames.size(); i++) {
        callbacks.add(methodOf(frames.get(i)), frames.get(i - 1));
      }
    }
    return times;
  }

  private static Target methodOf(Frame frame) {
    return new Target(frame.className(), frame.method(), 0);
  }
}
