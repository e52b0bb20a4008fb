package dev.whatif.report.internal.diff;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the targets of one build in the next, where lines may have shifted, gone or come. */
final class LineMatcher {
  /** Only a method's heaviest lines are aligned. The others follow their nearest neighbour. */
  private static final int MAX_ALIGNED = 40;
  private static final double FIRST_SHIFT_COST = 0.3;
  private static final double FURTHER_SHIFT_COST = 0.7;

  private final Map<Target, Double> before;
  private final Map<Target, Double> after;
  private final Map<Target, Target> matches = new HashMap<>();

  /** A match, with the best chain of matches above it. */
  private record Chain(Target from, Target to, double score, @Nullable Chain above) {
    int shift() {
      return to.line() - from.line();
    }
  }

  private LineMatcher(Map<Target, Double> before, Map<Target, Double> after) {
    this.before = before;
    this.after = after;
  }

  /** Each target comes with its time. One that is gone has no match. */
  static Map<Target, Target> match(Map<Target, Double> before, Map<Target, Double> after) {
    LineMatcher matcher = new LineMatcher(before, after);
    Map<String, List<Target>> later = byMethod(after.keySet());
    byMethod(before.keySet()).forEach((method, lines) -> matcher.align(lines, later.getOrDefault(method, List.of())));
    return matcher.matches;
  }

  /** Lambdas are renumbered when one is added, so the lines of all in one method are matched together. */
  static String methodOf(Target target) {
    String method = target.isLine() ? target.method().replaceFirst("\\$\\d+$", "") + ":" : target.method();
    return String.join("#", target.process(), target.className(), method, target.inclusive() + target.within(),
        target.isMoved() ? target.source().file() : "");
  }

  private static Map<String, List<Target>> byMethod(Set<Target> targets) {
    return targets.stream().sorted(Comparator.comparingInt(Target::line)).collect(Collectors.groupingBy(LineMatcher::methodOf));
  }

  /** Keeps the order of the lines, and prefers lines that shift together and take a like time. */
  private void align(List<Target> old, List<Target> now) {
    List<Chain> chains = new ArrayList<>();
    List<Target> candidates = heaviest(now, after);
    for (Target from : heaviest(old, before)) {
      for (Target to : candidates) {
        chains.add(best(from, to, chains));
      }
    }
    List<Chain> links = new ArrayList<>();
    Chain best = chains.stream().max(Comparator.comparingDouble(Chain::score)).orElse(null);
    for (Chain link = best; link != null; link = link.above) {
      matches.put(link.from, link.to);
      links.add(link);
    }
    Map<Integer, Target> free = new HashMap<>();
    now.forEach(target -> free.put(target.line(), target));
    links.forEach(link -> free.remove(link.to.line()));
    for (Target from : old) {
      if (!links.isEmpty() && !matches.containsKey(from)) {
        Chain nearest = Collections.min(links, Comparator.comparingInt(link -> Math.abs(link.from.line() - from.line())));
        Optional.ofNullable(free.remove(from.line() + nearest.shift())).ifPresent(to -> matches.put(from, to));
      }
    }
  }

  private Chain best(Target from, Target to, List<Chain> earlier) {
    double one = before.getOrDefault(from, 0.0);
    double other = after.getOrDefault(to, 0.0);
    double worth = 0.5 + (one == other ? 1 : Math.min(one, other) / Math.max(one, other));
    int shift = to.line() - from.line();
    Chain best = new Chain(from, to, worth - (shift == 0 ? 0 : FIRST_SHIFT_COST), null);
    for (Chain above : earlier) {
      double score = above.score + worth - (above.shift() == shift ? 0 : FURTHER_SHIFT_COST);
      if (score > best.score && above.from.line() < from.line() && above.to.line() < to.line()) {
        best = new Chain(from, to, score, above);
      }
    }
    return best;
  }

  private static List<Target> heaviest(List<Target> lines, Map<Target, Double> times) {
    return lines.stream().sorted(Comparator.comparingDouble(line -> -times.getOrDefault(line, 0.0))).limit(MAX_ALIGNED)
        .sorted(Comparator.comparingInt(Target::line)).toList();
  }
}
