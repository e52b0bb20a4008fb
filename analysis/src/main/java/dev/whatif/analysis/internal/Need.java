package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Verdict;

/**
 * How much a target needs more experiments.
 *
 * @param doubt the margin of its curve, discounted where that cannot change the top of the ranking
 * @param progress from 0 to 1, where it is settled
 * @param wholeCurve whether the smaller speedups are worth their windows
 * @param unseen whether the target has not yet run during any experiment
 */
public record Need(double doubt, double progress, boolean wholeCurve, boolean unseen) {
  private static final int SETTLED_EXPERIMENTS = 4;
  /** Where the gain cannot be larger than this, a straight line is close enough. */
  private static final double STRAIGHT_BELOW = 0.10;

  /** The bar is the gain of the third best target at its largest speedup. */
  static Need of(Opportunity opportunity, Fit fit, double bar) {
    Gain last = opportunity.last();
    double margin = 0;
    double size = 0;
    double high = 0;
    for (Gain entry : opportunity.curve()) {
      margin = Math.max(margin, entry.margin());
      size = Math.max(size, Math.abs(entry.gain()));
      high = Math.max(high, entry.high());
    }
    boolean irrelevant = opportunity.verdict() == Verdict.NO_EFFECT;
    boolean contender = high >= bar && !irrelevant;
    double goal = Math.max(contender ? 0.015 : 0.04, 0.05 * size);
    double precision = irrelevant ? 1 : Math.min(1, Math.pow(goal / margin, 2));
    double progress = Math.min(precision, (double) fit.experiments() / (irrelevant ? 2 : SETTLED_EXPERIMENTS));
    double weight = irrelevant ? 0.1 : contender ? 1 : 0.3;
    // Three experiments are the fewest that can outvote a wild one.
    double doubt = weight * margin + (fit.experiments() < 3 && contender ? size : 0);
    boolean firstLook = fit.experiments() < 2 && fit.largestReach() >= STRAIGHT_BELOW;
    boolean lagging = margin > 1.3 * last.margin();
    boolean wholeCurve = firstLook || lagging || size >= Math.max(STRAIGHT_BELOW, last.margin());
    return new Need(doubt, progress, wholeCurve, fit.largestReach() == 0);
  }

  /** The need that serves two progress points. */
  Need and(Need other) {
    return new Need(
        Math.max(doubt, other.doubt), Math.min(progress, other.progress), wholeCurve || other.wholeCurve, unseen && other.unseen);
  }
}
