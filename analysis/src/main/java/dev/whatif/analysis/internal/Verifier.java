package dev.whatif.analysis.internal;

import dev.whatif.analysis.Verification;
import dev.whatif.analysis.Verification.Outcome;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;

/** Compares real slowdowns of one target with the predictions for undoing them, at one progress point. */
final class Verifier {
  private static final int MIN_EXPERIMENTS = 3;
  /** Checks that scatter this many times as much as other experiments have met stalls, and get no help from the pool. */
  private static final double WILD = 4;

  private final Cell losses = new Cell(new Noise());
  private final Cell differences = new Cell(new Noise());
  private double slowdown;
  private double reaches;

  void add(double slowdown, Cost baseline, Cost slowed, Cost undone) {
    this.slowdown = slowdown;
    boolean disturbed = baseline.disturbed() || slowed.disturbed() || undone.disturbed();
    losses.add(baseline.gainOver(slowed.time()), 0, disturbed);
    differences.add(slowed.share(baseline.time()) - slowed.share(undone.time()), 0, disturbed);
    reaches += undone.reachIn(slowed.time());
  }

  /** The time that undoing removed, as a share of the slowed program's. */
  double reach() {
    return reaches / (double) differences.added();
  }

  long added() {
    return differences.added();
  }

  /** The pool stands in for the scatter of the first few. */
  Verification verify(Target target, String point, PointKind kind, Variance pool) {
    Moments moments = differences.moments();
    double loss = losses.moments().gain();
    double difference = moments.gain();
    Variance variance = pool.moderate(moments.scatter(), moments.degrees());
    if (moments.scatter() > WILD * pool.value() * moments.degrees()) {
      variance = new Variance(moments.scatter() / Math.max(1, moments.degrees()), moments.degrees());
    }
    double margin = Math.hypot(Statistics.margin(variance.value() / moments.count(), variance.degrees()), Fit.allowance(0));
    Outcome outcome = Outcome.NOT_ENOUGH_DATA;
    if (moments.count() >= MIN_EXPERIMENTS) {
      if (Math.abs(difference) - margin > Verification.TOLERANCE) {
        outcome = Outcome.DISAGREE;
      } else if (Math.max(Math.abs(difference), margin) <= Verification.TOLERANCE) {
        outcome = Outcome.AGREE;
      }
    }
    return new Verification(target, point, kind, slowdown, moments.count(), loss, loss + difference, difference - margin,
        difference + margin, outcome);
  }
}
