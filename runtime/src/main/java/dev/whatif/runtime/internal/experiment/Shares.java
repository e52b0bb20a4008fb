package dev.whatif.runtime.internal.experiment;

import dev.whatif.analysis.Verdict;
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
  static final double MIN_SHARE = 0.005;
  private static final double STANDS_OUT = 2;
  private static final long ONE_SAMPLE_NANOS = Ticker.MILLISECOND;

  private static final class Sum {
    final Set<Target> callbacks = new HashSet<>();
    long cpuNanos;
    long waitNanos;

    void add(Survey.Share share) {
      cpuNanos += share.cpuNanos();
      waitNanos += share.waitNanos();
      callbacks.addAll(share.callbacks());
    }
  }

  private final Map<Target, Sum> sampled = new HashMap<>();
  /** A method can be named as a target in line mode too. */
  private final Map<Target, Sum> wholeMethods = new HashMap<>();
  private final Sum nothing = new Sum();
  private long surveyedNanos;
  private long cpuNanos;

  void add(Survey survey) {
    surveyedNanos += survey.nanos();
    cpuNanos += survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      Target target = share.target();
      sampled.computeIfAbsent(target, first -> new Sum()).add(share);
      wholeMethods.computeIfAbsent(new Target(target.className(), target.method(), 0), first -> new Sum()).add(share);
    }
    survey.contexts().forEach(share -> sampled.computeIfAbsent(share.target(), first -> new Sum()).add(share));
  }

  boolean hasSurveys() {
    return surveyedNanos > 0;
  }

  double of(Target target) {
    Sum sum = sumOf(target);
    return (sum.cpuNanos + sum.waitNanos) / (double) Math.max(1, surveyedNanos);
  }

  /** The part spent on the CPU; NaN before any survey. Few samples are evidence too: that the target is small. */
  double cpuShareOf(Target target) {
    return hasSurveys() ? Math.max(ONE_SAMPLE_NANOS, sumOf(target).cpuNanos) / (double) surveyedNanos : Double.NaN;
  }

  Set<Target> callbacksOf(Target target) {
    return Set.copyOf(sumOf(target.inclusive() ? target : target.plain()).callbacks);
  }

  double busyCores() {
    return cpuNanos / (double) Math.max(1, surveyedNanos);
  }

  /** Up to {@code limit} targets that are large enough to matter, largest first. */
  List<Target> largest(int limit) {
    List<Target> targets = new ArrayList<>(sampled.keySet());
    targets.removeIf(target -> of(target) < MIN_SHARE);
    targets.sort(Comparator.comparingDouble(this::of).reversed().thenComparing(Target::toString));
    if (limit < Integer.MAX_VALUE) {
      ContextChoice.thinOut(targets, limit, this::of);
    }
    return targets.subList(0, Math.min(limit, targets.size()));
  }

  /** The same without a long tail of targets that can gain next to nothing, and would only cost probes and experiments. */
  List<Target> worthProbing(int least, int limit) {
    List<Target> largest = largest(limit);
    int count = largest.size();
    while (count > least && of(largest.get(count - 1)) < Verdict.NEGLIGIBLE) {
      count--;
    }
    return largest.subList(0, count);
  }

  /**
   * How large a newcomer must be to get a batch of probes of its own. Shares count threads, so with many of them even the tail of
   * a full list is above any fixed size, and its order changes with every survey. A newcomer must then stand out from that tail.
   */
  double worthABatch(double least, int limit) {
    List<Target> largest = largest(limit);
    return largest.size() < limit ? least : Math.max(least, STANDS_OUT * of(largest.get(limit - 1)));
  }

  private Sum sumOf(Target target) {
    return (target.isLine() || !target.isPlain() ? sampled : wholeMethods).getOrDefault(target, nothing);
  }
}
