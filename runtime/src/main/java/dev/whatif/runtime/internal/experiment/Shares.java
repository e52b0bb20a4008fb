package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each target's time per unit of real time, over all surveys so far. A target cannot gain more than that. */
final class Shares {
  private static final double MIN_SHARE = 0.005;

  private final Map<Target, Long> nanos = new HashMap<>();
  private final Map<Target, Set<Target>> callbacks = new HashMap<>();
  private final Map<Target, Long> wholeMethods = new HashMap<>();
  private long surveyedNanos;
  private long cpuNanos;

  void add(Survey survey) {
    surveyedNanos += survey.nanos();
    cpuNanos += survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      nanos.merge(share.target(), share.cpuNanos() + share.waitNanos(), Long::sum);
      // A method can be named as a target in line mode too.
      Target method = new Target(share.target().className(), share.target().method(), 0);
      wholeMethods.merge(method, share.cpuNanos() + share.waitNanos(), Long::sum);
      if (!share.callbacks().isEmpty()) {
        callbacks.computeIfAbsent(share.target(), first -> new HashSet<>()).addAll(share.callbacks());
        callbacks.computeIfAbsent(method, first -> new HashSet<>()).addAll(share.callbacks());
      }
    }
  }

  boolean hasSurveys() {
    return surveyedNanos > 0;
  }

  double of(Target target) {
    return (target.isLine() ? nanos : wholeMethods).getOrDefault(target, 0L) / (double) Math.max(1, surveyedNanos);
  }

  Set<Target> callbacksOf(Target target) {
    return Set.copyOf(callbacks.getOrDefault(target, Set.of()));
  }

  double busyCores() {
    return cpuNanos / (double) Math.max(1, surveyedNanos);
  }

  /** Up to {@code limit} targets that are large enough to matter, largest first. */
  List<Target> largest(int limit) {
    List<Target> targets = new ArrayList<>(nanos.keySet());
    targets.removeIf(target -> of(target) < MIN_SHARE);
    targets.sort(Comparator.comparingDouble(this::of).reversed().thenComparing(Target::toString));
    return targets.subList(0, Math.min(limit, targets.size()));
  }
}
