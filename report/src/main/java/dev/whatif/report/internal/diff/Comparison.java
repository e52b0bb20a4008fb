package dev.whatif.report.internal.diff;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verification;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One progress point in two builds.
 *
 * @param measured the gain from the first build to the second
 * @param predicted what the first build's curves promise for the speedups that were made; null if none was found
 * @param changes the targets that changed or are worth optimising, those that changed first
 */
public record Comparison(Point before, Point after, Gain measured, @Nullable Gain predicted, List<Change> changes) {
  /** How the measured gain compares with the predicted one. */
  public enum Outcome {
    AS_PREDICTED,
    LESS_THAN_PREDICTED,
    MORE_THAN_PREDICTED,
    NOT_ENOUGH_DATA,
    NO_PREDICTION
  }

  /** Past this, an interval would agree with almost anything. */
  private static final double WIDEST_MARGIN = 0.15;

  public Outcome outcome() {
    if (predicted == null) {
      return Outcome.NO_PREDICTION;
    }
    double excess = measured.gain() - predicted.gain();
    double margin = Math.hypot(measured.margin(),
        excess > 0 ? predicted.high() - predicted.gain() : predicted.gain() - predicted.low());
    if (Math.abs(excess) > Math.max(Verification.TOLERANCE, margin)) {
      return excess > 0 ? Outcome.MORE_THAN_PREDICTED : Outcome.LESS_THAN_PREDICTED;
    }
    return margin > WIDEST_MARGIN ? Outcome.NOT_ENOUGH_DATA : Outcome.AS_PREDICTED;
  }

  /** The best target before, or null if none was worth optimising. */
  public @Nullable Change oldBottleneck() {
    return changes.stream().filter(each -> each.from() != null && each.from().rank() == 1).findFirst().orElse(null);
  }

  /** The best target now, or null if none is worth optimising. */
  public @Nullable Change newBottleneck() {
    return changes.stream().filter(each -> each.to() != null && each.to().rank() == 1).findFirst().orElse(null);
  }
}
