package dev.whatif.analysis;

import dev.whatif.analysis.internal.Build;
import dev.whatif.analysis.internal.Need;
import dev.whatif.analysis.internal.RunPlanner;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Chooses experiments from what an analysis holds so far. For the thread that feeds that analysis. */
public final class Planner {
  /** Below this share a curve's shape is lost in the noise, so only its far end is measured. */
  public static final double SMALL_SHARE = 0.15;

  /** Windows far from their baseline would suffer from drift. */
  private static final int MAX_SPEEDUPS = 4;
  private static final int REVISIT_EVERY = 8;

  private static final class Candidate {
    final Target target;
    double share;
    long tries;
    long lastPlan;
    long lastCheck = -1;

    Candidate(Target target) {
      this.target = target;
    }
  }

  private final Analysis analysis;
  private final List<Double> speedups;
  private final Random random;
  private final Map<Target, Candidate> candidates = new LinkedHashMap<>();
  private long plans;
  private long placebos;
  private long lastPlacebo;
  private long holds;
  private long lastHold;
  private boolean mayReallySlow;

  /** Plans with these speedups, as fractions. With none above 0, no plan inserts a delay. */
  public Planner(Analysis analysis, List<Double> speedups, long seed) {
    this.analysis = analysis;
    this.speedups = speedups.stream().filter(speedup -> speedup > 0).distinct().sorted().toList();
    this.random = new Random(seed);
  }

  /** Lets plans really slow a target down or stop the program, for a caller that can carry those out. */
  public Planner withRealSlowdowns() {
    mayReallySlow = !speedups.isEmpty();
    return this;
  }

  /** Makes a target eligible, or updates its share: its sampled time per unit of wall time, summed over threads. */
  public void offer(Target target, double share) {
    Candidate candidate = candidates.computeIfAbsent(target, Candidate::new);
    candidate.share = share;
    if (candidate.tries == 0) {
      analysis.awaited().add(target);
    }
  }

  /** Plans no more experiments on a target. What was measured stays in the result. */
  public void withdraw(Target target) {
    candidates.remove(target);
    analysis.awaited().remove(target);
  }

  /** Whether a target needs no more experiments for now. */
  public boolean isSettled(Target target) {
    Need need = analysis.newest().needs().get(target);
    return need != null && need.progress() >= 1;
  }

  /** Whether the placebos so far leave open if something unpausable sets the pace. */
  public boolean placeboInDoubt() {
    return analysis.newest().placeboInDoubt();
  }

  /** The next experiment. With no target on offer it is a placebo. */
  public Plan next() {
    plans++;
    if (!speedups.isEmpty() && (candidates.isEmpty() || placeboIsDue())) {
      placebos++;
      lastPlacebo = plans;
      return new Plan(null, aroundBaseline(List.of(Plan.PLACEBO_SPEEDUP)));
    }
    if (candidates.isEmpty()) {
      return new Plan(null, List.of(0.0, 0.0));
    }
    Build build = analysis.newest();
    if (mayReallySlow && build.wantsHold() && plans - lastHold > 1 + holds) {
      holds++;
      lastHold = plans;
      return Plan.hold();
    }
    Map<Target, Need> needs = build.needs();
    Candidate chosen = choose(needs);
    chosen.tries++;
    chosen.lastPlan = plans;
    analysis.awaited().remove(chosen.target);
    if (speedups.isEmpty()) {
      return new Plan(chosen.target, List.of(0.0, 0.0));
    }
    Need need = needs.get(chosen.target);
    if (mayReallySlow) {
      boolean slowdowns = build.placeboFailed() || (need != null && need.slowdowns());
      boolean trusted = need == null ? !build.placeboFailedEverywhere() : need.speedups();
      if (slowdowns && (!trusted || chosen.tries % 2 == 0)) {
        return Plan.slowdown(chosen.target, random);
      }
      if (isCheckDue(chosen, need)) {
        chosen.lastCheck = chosen.tries;
        return Plan.check(chosen.target, pickSpeedups(1), random);
      }
    }
    boolean wholeCurve = need == null ? chosen.share >= SMALL_SHARE : need.wholeCurve();
    return new Plan(chosen.target, aroundBaseline(pickSpeedups(wholeCurve ? MAX_SPEEDUPS : 1)));
  }

  /**
   * The next run of a batch job: one window. It depends only on the entries so far and the targets on offer; with none on
   * offer, the surveys name them. A baseline's target is the largest candidate, or null while there is none.
   */
  public Plan nextRun() {
    List<Target> largestFirst = candidates.values().stream()
        .sorted(Comparator.comparingDouble(candidate -> -candidate.share)).map(candidate -> candidate.target).toList();
    // Only the largest few will ever be tried.
    analysis.awaited().clear();
    return RunPlanner.next(analysis.newest(), largestFirst, speedups);
  }

  private boolean placeboIsDue() {
    if (placebos == 0) {
      return plans >= 2;
    }
    long gap = Math.min(60, 8 * placebos);
    if (placeboInDoubt()) {
      gap = Math.min(10, 1 + placebos);
    }
    return plans - lastPlacebo >= gap;
  }

  /** Never twice in a row, so that checks which yield nothing cannot take a target over. */
  private boolean isCheckDue(Candidate candidate, @Nullable Need need) {
    return mayReallySlow && need != null && need.check() && candidate.tries > candidate.lastCheck + 1;
  }

  private Candidate choose(Map<Target, Need> needs) {
    boolean revisit = plans % REVISIT_EVERY == 0 || speedups.isEmpty();
    Candidate best = candidates.values().iterator().next();
    double highest = Double.NEGATIVE_INFINITY;
    for (Candidate candidate : candidates.values()) {
      double priority;
      if (candidate.tries == 0) {
        priority = 1e6 + candidate.share;
      } else if (isCheckDue(candidate, needs.get(candidate.target)) && candidate.lastCheck < 0) {
        priority = 1e3 + candidate.share;
      } else if (revisit) {
        // Programs have phases, so even a settled target gets a turn, the larger ones sooner.
        priority = 1 - 1 / (1 + (plans - candidate.lastPlan) * Math.sqrt(candidate.share + 0.01));
      } else {
        Need need = needs.get(candidate.target);
        double doubt = need == null || need.unseen() ? Math.min(1, candidate.share) / (candidate.tries + 1) : need.doubt();
        // The jitter keeps the order from locking on to a rhythm in the program.
        priority = doubt / (candidate.tries + 1) * (0.8 + 0.4 * random.nextDouble());
      }
      if (priority > highest) {
        highest = priority;
        best = candidate;
      }
    }
    return best;
  }

  /** The largest speedup and, up to the limit, others at random. */
  private List<Double> pickSpeedups(int limit) {
    List<Double> picked = new ArrayList<>(speedups);
    Collections.reverse(picked);
    Collections.shuffle(picked.subList(1, picked.size()), random);
    return picked.subList(0, Math.min(limit, picked.size()));
  }

  private List<Double> aroundBaseline(List<Double> chosen) {
    List<Double> windows = new ArrayList<>(chosen);
    Collections.shuffle(windows, random);
    windows.add((windows.size() + (random.nextBoolean() ? 1 : 0)) / 2, 0.0);
    return List.copyOf(windows);
  }
}
