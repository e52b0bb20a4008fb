package dev.whatif.analysis;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;

/**
 * A real slowdown of one target beside the prediction for undoing it. Figures are shares of the slowed program's time.
 *
 * @param slowdown the share of its own time by which the target was lengthened
 * @param loss what the slowdown really cost
 * @param predicted the gain predicted for undoing it
 * @param low the lower end of the 95% interval of {@link #difference}
 * @param high the upper end
 */
public record Verification(
    Target target, String point, PointKind kind, double slowdown, long experiments, double loss, double predicted, double low,
    double high, Outcome outcome) {
  /** How far apart the two may be and still agree. */
  public static final double TOLERANCE = 0.03;

  /** Whether the prediction matches. */
  public enum Outcome {
    AGREE,
    DISAGREE,
    NOT_ENOUGH_DATA
  }

  /** By how much the prediction is too high. */
  public double difference() {
    return predicted - loss;
  }
}
