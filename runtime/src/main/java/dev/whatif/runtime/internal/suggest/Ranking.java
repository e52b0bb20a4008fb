package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts suggestions in order, and keeps a few. */
final class Ranking {
  private static final int MAX_SUGGESTIONS = 5;
  private static final Comparator<Suggestion> BEST_FIRST =
      Comparator.comparingDouble((Suggestion each) -> -each.score()).thenComparingInt(each -> each.usage().depth);

  private Ranking() {}

  /** The best of each job comes before any job's second, since another job is the real alternative to a wrong choice. */
  static List<Suggestion> of(List<Suggestion> steady) {
    List<Suggestion> leaders = new ArrayList<>();
    List<Suggestion> rest = new ArrayList<>();
    Set<Target> roots = new HashSet<>();
    for (Suggestion suggestion : steady.stream().sorted(BEST_FIRST).toList()) {
      Target root = suggestion.usage().root;
      (root == null || roots.add(root) ? leaders : rest).add(suggestion);
    }
    leaders.addAll(rest);
    return List.copyOf(leaders.subList(0, Math.min(MAX_SUGGESTIONS, leaders.size())));
  }
}
