package dev.whatif.analysis.internal;

import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;

/**
 * How much a target needs more experiments, and of which kind.
 *
 * @param doubt the margin of its curve, discounted where that cannot change the top of the ranking
 * @param progress from 0 to 1, where it is settled
 * @param wholeCurve whether the smaller speedups are worth their windows
 * @param unseen whether the target has not yet run during any experiment
 * @param speedups whether virtual speedups of it can be trusted at some point
 * @param slowdowns whether at some point they cannot
 * @param check whether a real slowdown is due to check them
 */
public record Need(
    double doubt, double progress, boolean wholeCurve, boolean unseen, boolean speedups, boolean slowdowns, boolean check) {
  private static final int SETTLED_EXPERIMENTS = 4;
  /** Where the gain cannot be larger than this, a straight line is close enough. */
  private static final double STRAIGHT_BELOW = 0.10;
  /** A smaller target's verdict of no effect is not checked, since it could gain little anyway. */
  private static final double LARGE = 0.10;
  private static final int FIRST_CHECK = 4;
  private static final int EXPERIMENTS_PER_CHECK = 8;

  /** The bar is the gain of the third best target at its largest speedup. */
  static Need of(Estimate estimate, PointModel.TargetFits fits, double bar) {
    Gain last = estimate.last();
    double margin = 0;
    double size = 0;
    double high = 0;
    for (Gain entry : estimate.curve()) {
      margin = Math.max(margin, noiseOf(estimate, entry));
      size = Math.max(size, Math.abs(entry.gain()));
      high = Math.max(high, entry.high());
    }
    long experiments = estimate.experiments();
    boolean irrelevant = estimate.verdict() == Verdict.NO_EFFECT;
    boolean contender = high >= bar && !irrelevant;
    double goal = Math.max(contender ? 0.015 : 0.04, (estimate.trusted() ? 0.05 : 0.15) * size);
    double precision = irrelevant ? 1 : Math.min(1, Math.pow(goal / margin, 2));
    double progress = Math.min(precision, (double) experiments / (irrelevant ? 2 : SETTLED_EXPERIMENTS));
    double weight = irrelevant ? 0.1 : contender ? 1 : 0.3;
    // Three experiments are the fewest that can outvote a wild one.
    double doubt = weight * margin + (experiments < 3 && contender ? size : 0);
    boolean firstLook = experiments < 2 && estimate.reach() >= STRAIGHT_BELOW;
    boolean lagging = margin > 1.3 * last.margin();
    boolean wholeCurve = firstLook || lagging || size >= Math.max(STRAIGHT_BELOW, last.margin());
    boolean matters = irrelevant ? fits.model().footprint.own() >= LARGE : last.gain() >= Math.max(bar, Verdict.NEGLIGIBLE);
    return new Need(doubt, progress, wholeCurve, estimate.reach() == 0, estimate.trusted(), !estimate.trusted(),
        estimate.trusted() && isCheckDue(matters, experiments, fits));
  }

  /** The part of an interval that more experiments would narrow. What a slowdown allows for a bend stays. */
  private static double noiseOf(Estimate estimate, Gain entry) {
    return estimate.basis() == Basis.REAL_SLOWDOWN
        ? Math.max(0, entry.high() / Moments.HIGHEST_YIELD - entry.gain()) : entry.margin();
  }

  /** A check that is off is repeated, in turn with the speedups, until it agrees or disagrees. */
  private static boolean isCheckDue(boolean matters, long experiments, PointModel.TargetFits fits) {
    Verification check = fits.check();
    long checks = fits.model().verifier.added();
    boolean off = check != null
        && Math.abs(check.difference()) > Math.max(Verification.TOLERANCE, (check.high() - check.low()) / 3);
    return (matters || off) && experiments >= FIRST_CHECK + (off ? 1 : EXPERIMENTS_PER_CHECK) * checks;
  }

  /** The need that serves two progress points. */
  Need and(Need other) {
    return new Need(Math.max(doubt, other.doubt), Math.min(progress, other.progress), wholeCurve || other.wholeCurve,
        unseen && other.unseen, speedups || other.speedups, slowdowns || other.slowdowns, check || other.check);
  }
}
