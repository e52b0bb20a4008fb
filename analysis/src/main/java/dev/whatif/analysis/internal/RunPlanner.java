package dev.whatif.analysis.internal;

import dev.whatif.analysis.Plan;
import dev.whatif.profile.Target;
import java.util.List;
import java.util.Map;

/** Spends the few runs that a batch job gets. */
public final class RunPlanner {
  /** Until then only three targets are tried. */
  private static final int RUNS_BEFORE_FOURTH_TARGET = 12;

  private RunPlanner() {}

  /** Plans one run. Targets come largest first, speedups smallest first. */
  public static Plan next(Build build, List<Target> offered, List<Double> speedups) {
    List<Target> all = offered.isEmpty() ? build.ordinary().largest(4) : offered;
    if (all.isEmpty()) {
      return new Plan(null, List.of(0.0));
    }
    long runs = build.batchRuns();
    if (speedups.isEmpty() || 4 * build.batchBaselines() <= runs) {
      return new Plan(all.get(0), List.of(0.0));
    }
    List<Target> targets = all.subList(0, Math.min(all.size(), runs < RUNS_BEFORE_FOURTH_TARGET ? 3 : 4));
    double largest = speedups.get(speedups.size() - 1);
    for (int round = 1; round <= 2; round++) {
      for (Target target : targets) {
        if (build.batchRuns(target, largest) < round) {
          return new Plan(target, List.of(largest));
        }
      }
    }
    Map<Target, Need> needs = build.needs();
    Plan best = new Plan(targets.get(0), List.of(largest));
    double highest = 0;
    for (Target target : targets) {
      Need need = needs.get(target);
      for (double speedup : speedups) {
        if (need != null && (need.wholeCurve() || speedup == largest)) {
          double priority = need.doubt() * speedup / (build.batchRuns(target, speedup) + 0.5);
          if (priority > highest) {
            highest = priority;
            best = new Plan(target, List.of(speedup));
          }
        }
      }
    }
    return best;
  }
}
