package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts suggestions in order, and keeps a few. */
final class Ranking {
  private static final int MAX_SUGGESTIONS = 5;
  /** What time counts for when it is part of another suggestion's. A helper that many units call would otherwise beat each. */
  private static final double ENCLOSED = 0.05;

  private Ranking() {}

  /** The methods whose callees are only parts of their work. */
  static Set<Target> unitsAmong(List<Suggestion> steady) {
    return steady.stream().filter(Suggestion::enclosesItsCallees).map(Suggestion::work).collect(Collectors.toSet());
  }

  /** The best of each job comes before any job's second, since another job is the real alternative to a wrong choice. */
  static List<Suggestion> of(List<Suggestion> steady, MethodTimes times) {
    Set<Target> units = unitsAmong(steady);
    Map<Suggestion, Double> scores = new HashMap<>();
    for (Suggestion each : steady) {
      scores.put(each, each.score() * (each.handles() != null ? 1 : 1 - (1 - ENCLOSED) * times.shareUnder(units, each.work())));
    }
    Comparator<Suggestion> bestFirst = Comparator.comparingDouble((Suggestion each) -> -scores.getOrDefault(each, 0.0))
        .thenComparingInt(each -> each.usage().depth);
    List<Suggestion> leaders = new ArrayList<>();
    List<Suggestion> rest = new ArrayList<>();
    Set<Target> roots = new HashSet<>();
    for (Suggestion each : steady.stream().sorted(bestFirst).toList()) {
      (roots.add(times.rootOf(each.work())) ? leaders : rest).add(each);
    }
    leaders.addAll(rest);
    return List.copyOf(leaders.subList(0, Math.min(MAX_SUGGESTIONS, leaders.size())));
  }
}
