package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One point's curves after all corrections, with their verdicts, best first. */
final class Ranking {
  /** The chance of any false verdict at one look. It is small because a live run is looked at many times. */
  private static final double FALSE_VERDICT = 0.01;
  private static final int TOP = 3;

  private final PointModel model;
  private final PointModel.Fits fits;
  private final List<Opportunity> opportunities = new ArrayList<>();

  Ranking(PointModel model, OrdinaryProfile ordinary, Map<Target, String> sourceFiles, double gcShare) {
    this.model = model;
    this.fits = model.fit();
    boolean batch = model.kind() == PointKind.RUN_TIME;
    fits.curves().forEach((target, fit) -> {
      // Experiments that all fell into the target's phase must not speak for the rest of the run.
      double presence = ordinary.presence(target);
      double phase = batch || presence == 1 ? 1 : Math.min(1, presence / Math.max(1e-9, model.seriesOf(target).activeShare()));
      double dilution = batch ? 1 : 1 - gcShare;
      List<Gain> curve = new ArrayList<>();
      for (int i = 0; i < fit.curve().size(); i++) {
        Gain measured = fit.largestReach() == 0 ? unseen(fit.curve().get(i), ordinary.hotspot(target)) : fit.curve().get(i);
        curve.add(scaled(fits.placebo().correct(measured, fit.levels().get(i).reach()), dilution, phase));
      }
      opportunities.add(new Opportunity(target, sourceFiles.get(target), verdict(fit, curve), fit.experiments(),
          List.copyOf(curve), List.of(), List.of(), ordinary.hotspot(target)));
    });
    opportunities.sort(Comparator.comparingDouble((Opportunity opportunity) -> -opportunity.impact())
        .thenComparing(opportunity -> opportunity.target().toString()));
  }

  Placebo placebo() {
    return fits.placebo();
  }

  Point point() {
    List<Opportunity> ranked = placebo().state() == Placebo.State.DISTORTED ? List.of() : opportunities;
    if (model.kind() == PointKind.LATENCY) {
      ranked = ranked.stream().map(this::withPercentiles).toList();
    }
    return new Point(model.name(), model.kind(), model.baselineNanos(), List.copyOf(ranked), placebo().caveat());
  }

  Map<Target, Need> needs() {
    double bar = opportunities.size() < TOP ? 0 : opportunities.get(TOP - 1).last().gain();
    Map<Target, Need> needs = new HashMap<>();
    for (Opportunity each : opportunities) {
      Fit fit = Objects.requireNonNull(fits.curves().get(each.target()));
      needs.put(each.target(),
          placebo().state() == Placebo.State.DISTORTED ? new Need(0, 1, false, false) : Need.of(each, fit, bar));
    }
    return needs;
  }

  private Verdict verdict(Fit fit, List<Gain> curve) {
    if (placebo().state() == Placebo.State.PACED) {
      return Verdict.NO_EFFECT;
    }
    if (fit.experiments() < 2 || fit.largestReach() == 0) {
      return Verdict.NOT_ENOUGH_DATA;
    }
    double threshold = FALSE_VERDICT / (2.0 * fits.curves().size() * curve.size());
    if (fit.chanceOfFall() < threshold && placebo().spread() == 0) {
      return Verdict.CONTENTION;
    }
    if (curve.stream().allMatch(entry -> entry.high() < Verdict.NEGLIGIBLE)) {
      return Verdict.NO_EFFECT;
    }
    // The chance of a rise knows nothing of the placebo, so a corrected curve must clear zero with room to spare.
    double floor = placebo().mostAbsorbed() > 0 ? Verdict.NEGLIGIBLE : 0;
    boolean gain = fit.chanceOfRise() < threshold && curve.stream().anyMatch(entry -> entry.low() > floor);
    return gain ? Verdict.GAIN : Verdict.NOT_ENOUGH_DATA;
  }

  private Opportunity withPercentiles(Opportunity mean) {
    return new Opportunity(mean.target(), mean.sourceFile(), mean.verdict(), mean.experiments(), mean.curve(),
        percentiles(mean.target(), Percentiles.Rank.P50), percentiles(mean.target(), Percentiles.Rank.P99), mean.ordinary());
  }

  private List<Gain> percentiles(Target target, Percentiles.Rank rank) {
    return model.seriesOf(target).percentileCurve(rank).stream().map(entry -> placebo().correct(entry, 1)).toList();
  }

  /** Experiments that all missed the target's phase say nothing of it, so only its ordinary share bounds the gain. */
  private static Gain unseen(Gain entry, @Nullable Hotspot hotspot) {
    double share = hotspot == null ? 0 : Math.min(1, 2 * (hotspot.cpuShare() + hotspot.waitShare()));
    return new Gain(entry.speedup(), entry.gain(), entry.low(), Math.max(entry.high(), entry.speedup() * share));
  }

  /** A phase's length is known only roughly, so the interval grows by half of it either way. */
  private static Gain scaled(Gain entry, double dilution, double phase) {
    double least = dilution * Math.max(phase / 2, 2 * phase - 1);
    double most = dilution * Math.min(1, 1.5 * phase);
    return new Gain(entry.speedup(), entry.gain() * dilution * phase, Math.min(entry.low() * least, entry.low() * most),
        Math.max(entry.high() * least, entry.high() * most));
  }
}
