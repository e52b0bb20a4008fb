package dev.whatif.analysis.internal;

import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One point's curves after all corrections, with their verdicts, best first. */
final class Ranking {
  /** The chance of any false verdict at one look. It is small because a live run is looked at many times. */
  private static final double FALSE_VERDICT = 0.01;
  private static final int TOP = 3;
  private static final int MAX_NAMES = 3;

  private final PointModel model;
  private final PointModel.Fits fits;
  private final Map<Target, Estimate> estimates = new HashMap<>();
  private final List<Opportunity> opportunities = new ArrayList<>();
  private final boolean paced;
  private final BlindSpots blindSpots;

  Ranking(PointModel model, OrdinaryProfile ordinary, Map<Target, String> sourceFiles, int cores, double gcShare) {
    this.model = model;
    this.fits = model.fit();
    // Catching up is not enough, since only part of the load may be paced.
    paced = !placebo().isTrusted() && fits.catchUp() == CatchUp.CAUGHT_UP
        && fits.targets().values().stream().anyMatch(own -> own.real() != null)
        && fits.targets().values().stream().allMatch(this::isShownFlat);
    blindSpots = new BlindSpots(model, fits, paced, ordinary, cores, gcShare);
    fits.targets().forEach((target, own) -> {
      Estimate estimate = estimate(own, weight(target, own, ordinary, gcShare));
      if (estimate != null) {
        estimates.put(target, estimate);
        Footprint footprint = own.model().footprint;
        List<Gain> curve = blindSpots.widen(target, footprint, estimate);
        boolean unproven = estimate.verdict() == Verdict.NO_EFFECT
            && (!Estimate.isNegligible(curve) || blindSpots.probeMisses(target, footprint));
        Verdict verdict = unproven ? Verdict.NOT_ENOUGH_DATA : estimate.verdict();
        opportunities.add(new Opportunity(target, sourceFiles.get(target), verdict, estimate.experiments(), curve,
            List.of(), List.of(), ordinary.hotspot(target), estimate.basis()));
      }
    });
    opportunities.sort(Comparator.comparingDouble((Opportunity opportunity) -> -opportunity.impact())
        .thenComparingDouble(opportunity -> -opportunity.last().high())
        .thenComparing(opportunity -> opportunity.target().toString()));
  }

  private boolean isShownFlat(PointModel.TargetFits own) {
    SlowdownFit real = own.real();
    boolean small = own.model().footprint.whole() + own.model().footprint.relayed() < Need.LARGE;
    return real == null ? small : (small || real.experiments() >= SlowdownFit.FEWEST) && real.chanceOfRise() >= threshold();
  }

  /** Experiments that all fell into the target's phase must not speak for the rest of the run. */
  private Estimate.Weight weight(Target target, PointModel.TargetFits own, OrdinaryProfile ordinary, double gcShare) {
    if (model.kind() == PointKind.RUN_TIME) {
      return new Estimate.Weight(1, 1);
    }
    double presence = ordinary.presence(target);
    double active = Math.max(1e-9, own.model().speedups.activeShare());
    return new Estimate.Weight(1 - gcShare, presence == 1 ? 1 : Math.min(1, presence / active));
  }

  /** Null for a target that has only been verified, and for a latency of which nothing but distorted windows are known. */
  private @Nullable Estimate estimate(PointModel.TargetFits own, Estimate.Weight weight) {
    Fit virtual = own.virtual();
    SlowdownFit real = own.real();
    Footprint footprint = own.model().footprint;
    if (virtual == null && placebo().isTrusted()) {
      return null;
    }
    if (virtual != null && placebo().isTrusted() && !disagrees(own) && !blindSpots.waitsUnseen(footprint)) {
      return Estimate.ofSpeedups(virtual, own, placebo(), weight, threshold());
    }
    if (real != null) {
      return Estimate.ofSlowdowns(real, own.model().besideSlowdowns, weight, threshold());
    }
    boolean distorted = model.kind() == PointKind.LATENCY && !placebo().isTrusted();
    return virtual == null || distorted ? null : Estimate.ofUntrustedSpeedups(virtual, footprint, placebo(), weight);
  }

  private static boolean disagrees(PointModel.TargetFits own) {
    return own.check() != null && own.check().outcome() == Verification.Outcome.DISAGREE;
  }

  private double threshold() {
    return FALSE_VERDICT / (2.0 * fits.targets().size());
  }

  Placebo placebo() {
    return fits.placebo();
  }

  /** Whether stopping the program for a moment would tell if a clock sets the pace. */
  boolean wantsHold() {
    return model.kind() == PointKind.THROUGHPUT && placebo().state() == Placebo.State.FAILED && placebo().absorbed() > 0.3
        && fits.catchUp() == CatchUp.UNKNOWN && opportunities.stream().noneMatch(each -> each.verdict() == Verdict.GAIN);
  }

  Point point() {
    List<Opportunity> ranked = opportunities.stream().map(this::withPercentiles).toList();
    return new Point(model.name(), model.kind(), model.baselineNanos(), ranked, caveat());
  }

  /** All those of {@code verify}, and the checks of a ranked target once they are decided. */
  Stream<Verification> verifications() {
    return fits.targets().values().stream().map(PointModel.TargetFits::check).filter(Objects::nonNull)
        .filter(check -> check.outcome() != Verification.Outcome.NOT_ENOUGH_DATA || !estimates.containsKey(check.target()));
  }

  Map<Target, Need> needs() {
    double bar = opportunities.size() < TOP ? 0 : opportunities.get(TOP - 1).last().gain();
    Map<Target, Need> needs = new HashMap<>();
    estimates.forEach((target, estimate) -> needs.put(target, Need.of(estimate, fitsOf(target), bar)));
    return needs;
  }

  private PointModel.TargetFits fitsOf(Target target) {
    return Objects.requireNonNull(fits.targets().get(target));
  }

  private @Nullable String caveat() {
    if (paced) {
      return "No speedup can raise this throughput: a timer or a fixed-rate load sets the pace. The program caught up after "
          + "being stopped, and no real slowdown shows a gain. Try a latency point or more load.";
    }
    List<String> sentences = new ArrayList<>();
    if (placebo().finding() != null) {
      sentences.add(placebo().finding());
    }
    Predicate<Opportunity> slowed = each -> each.basis() == Basis.REAL_SLOWDOWN;
    if (placebo().isTrusted()) {
      name(slowed, "Virtual speedup is not to be trusted for %s, so the gain comes from real slowdowns.", sentences);
    } else {
      sentences.add(opportunities.stream().anyMatch(slowed)
          ? "So the gains come from real slowdowns, and their intervals allow for a curve that levels off."
          : "So these experiments cannot tell the gains. A longer run finds them by real slowdowns.");
    }
    name(each -> blindSpots.mayOwnWaits(fitsOf(each.target()).model().footprint),
        "No line is seen to wait for much of the time, as with callbacks. That time may belong to %s.", sentences);
    return sentences.isEmpty() ? null : String.join(" ", sentences);
  }

  private void name(Predicate<Opportunity> which, String sentence, List<String> into) {
    List<String> names = opportunities.stream().filter(which).map(each -> each.target().toString()).toList();
    if (!names.isEmpty()) {
      String more = names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "";
      into.add(sentence.formatted(String.join(", ", names.subList(0, Math.min(MAX_NAMES, names.size()))) + more));
    }
  }

  private Opportunity withPercentiles(Opportunity mean) {
    if (model.kind() != PointKind.LATENCY || !Objects.requireNonNull(estimates.get(mean.target())).trusted()) {
      return mean;
    }
    return new Opportunity(mean.target(), mean.sourceFile(), mean.verdict(), mean.experiments(), mean.curve(),
        percentiles(mean.target(), Percentiles.Rank.P50), percentiles(mean.target(), Percentiles.Rank.P99), mean.ordinary(),
        mean.basis());
  }

  private List<Gain> percentiles(Target target, Percentiles.Rank rank) {
    return fitsOf(target).model().speedups.percentileCurve(rank).stream().map(entry -> placebo().correct(entry, 1)).toList();
  }
}
