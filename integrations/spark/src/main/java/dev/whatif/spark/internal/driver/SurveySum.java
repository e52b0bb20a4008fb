package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Survey.Caller;
import dev.whatif.profile.Survey.Share;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The executors' ordinary profiles as one, so that the file does not grow with their number. */
final class SurveySum {
  private static final int MAX_TARGETS = 20_000;
  private static final int COMMONEST_CALLERS = 3;

  private final Map<Target, Share> shares = new HashMap<>();
  private long nanos;
  private long cpuNanos;

  void add(Survey survey) {
    nanos += survey.nanos();
    cpuNanos += survey.cpuNanos();
    for (Share share : survey.shares()) {
      if (shares.size() < MAX_TARGETS || shares.containsKey(share.target())) {
        shares.merge(share.target(), share, SurveySum::sum);
      }
    }
  }

  private static Share sum(Share one, Share other) {
    Map<List<List<Target>>, Caller> ways = new HashMap<>();
    Stream.concat(one.callers().stream(), other.callers().stream()).forEach(way -> ways.merge(
        List.of(way.calls(), way.submitters()), way, (a, b) -> new Caller(a.calls(), a.submitters(), a.nanos() + b.nanos())));
    return new Share(one.target(), one.cpuNanos() + other.cpuNanos(), one.waitNanos() + other.waitNanos(),
        Stream.concat(one.callbacks().stream(), other.callbacks().stream()).distinct().toList(),
        ways.values().stream().sorted(Comparator.comparingLong(way -> -way.nanos())).limit(COMMONEST_CALLERS).toList());
  }

  /** The methods in scope that a line, or any line of a method, reaches through code out of scope. */
  Set<Target> callbacksOf(Target target) {
    Set<Target> callbacks = new HashSet<>();
    for (Share share : shares.values()) {
      if (share.target().equals(target) || share.target().wholeMethod().equals(target)) {
        callbacks.addAll(share.callbacks());
      }
    }
    return callbacks;
  }

  boolean isEmpty() {
    return shares.isEmpty();
  }

  Survey total(String run) {
    List<Share> all = new ArrayList<>(shares.values());
    all.sort(Comparator.comparingLong(share -> -(share.cpuNanos() + share.waitNanos())));
    return new Survey(run, nanos, cpuNanos, all);
  }
}
