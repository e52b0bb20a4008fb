package dev.whatif.analysis.internal;

import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import java.util.ArrayList;
import java.util.List;

/**
 * One target's curve at one point, by the method that can be trusted for it. Its intervals hold what was measured.
 * {@link BlindSpots} adds what was not.
 *
 * @param trusted whether virtual speedup works for this target
 * @param reach the largest share of the cost that an experiment removed or added
 */
record Estimate(Basis basis, boolean trusted, long experiments, List<Gain> curve, Verdict verdict, double reach) {
  private static final List<Double> SPEEDUPS_OF_SLOWDOWNS = List.of(0.25, 0.5, 0.75);

  /** From virtual speedups that can be trusted. A check that is off, though not yet beyond doubt, widens the interval. */
  static Estimate ofSpeedups(Fit fit, PointModel.TargetFits fits, Placebo placebo, Weight weight, double threshold) {
    Verification check = fits.check();
    boolean off = check != null && (check.low() > 0 || check.high() < 0);
    double excess = check == null || !off ? 0 : check.difference() / Math.max(1e-9, fits.model().verifier.reach());
    List<Gain> curve = new ArrayList<>();
    for (int i = 0; i < fit.curve().size(); i++) {
      double reach = fit.levels().get(i).reach();
      Gain entry = placebo.correct(fit.curve().get(i), reach);
      double error = Statistics.clamp(excess, -1, 1) * Math.min(1, reach);
      curve.add(weight.of(BlindSpots.covering(entry, entry.low() - error, entry.high() - error)));
    }
    // The chance of a rise knows nothing of the placebo, so a corrected curve must clear zero with room to spare.
    double floor = placebo.mostAbsorbed() > 0 ? Verdict.NEGLIGIBLE : 0;
    double chance = threshold / curve.size();
    Verdict verdict = fit.chanceOfFall() < chance && placebo.spread() == 0 && !off ? Verdict.CONTENTION
        : verdict(curve, fit.chanceOfRise() < chance, floor);
    boolean tried = fit.experiments() >= 2 && fit.largestReach() > 0;
    return new Estimate(
        Basis.VIRTUAL_SPEEDUP, true, fit.experiments(), curve, tried ? verdict : Verdict.NOT_ENOUGH_DATA, fit.largestReach());
  }

  /** From virtual speedups that cannot be trusted, for want of any slowdown. Only the target's size bounds the gain. */
  static Estimate ofUntrustedSpeedups(Fit fit, Footprint footprint, Placebo placebo, Weight weight) {
    List<Gain> curve = new ArrayList<>();
    for (int i = 0; i < fit.curve().size(); i++) {
      Gain entry = placebo.correct(fit.curve().get(i), fit.levels().get(i).reach());
      double most = Math.min(1, footprint.whole() + footprint.relayed()) * entry.speedup();
      curve.add(weight.of(BlindSpots.covering(entry, 0, Math.min(1, Moments.HIGHEST_YIELD * most))));
    }
    return new Estimate(Basis.VIRTUAL_SPEEDUP, false, fit.experiments(), curve, Verdict.NOT_ENOUGH_DATA, fit.largestReach());
  }

  /** From real slowdowns. */
  static Estimate ofSlowdowns(SlowdownFit fit, Footprint footprint, Weight weight, double threshold) {
    List<Gain> curve = SPEEDUPS_OF_SLOWDOWNS.stream().map(speedup -> weight.of(fit.at(speedup, footprint))).toList();
    Verdict verdict = fit.experiments() < 2 ? Verdict.NOT_ENOUGH_DATA : verdict(curve, fit.chanceOfRise() < threshold, 0);
    return new Estimate(Basis.REAL_SLOWDOWN, false, fit.experiments(), curve, verdict, footprint.whole() + footprint.relayed());
  }

  private static Verdict verdict(List<Gain> curve, boolean rises, double floor) {
    if (isNegligible(curve)) {
      return Verdict.NO_EFFECT;
    }
    return rises && curve.stream().anyMatch(entry -> entry.low() > floor) ? Verdict.GAIN : Verdict.NOT_ENOUGH_DATA;
  }

  /** Whether every interval rules a gain out, and none rules out that nothing happens. */
  static boolean isNegligible(List<Gain> curve) {
    return curve.stream().allMatch(entry -> entry.high() >= 0 && entry.high() < Verdict.NEGLIGIBLE);
  }

  Gain last() {
    return curve.get(curve.size() - 1);
  }

  /**
   * Turns a gain in a window into one over the whole run.
   *
   * @param dilution the share of the run outside the collector's pauses
   * @param phase the share of the run that is like the windows in which the target ran
   */
  record Weight(double dilution, double phase) {
    /** A phase's length is known only roughly, so the interval grows by half of it either way. */
    Gain of(Gain entry) {
      double least = dilution * Math.max(phase / 2, 2 * phase - 1);
      double most = dilution * Math.min(1, 1.5 * phase);
      return new Gain(entry.speedup(), entry.gain() * dilution * phase, Math.min(entry.low() * least, entry.low() * most),
          Math.max(entry.high() * least, entry.high() * most));
    }
  }
}
