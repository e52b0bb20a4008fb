package dev.whatif.report.internal.diff;

import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Place;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One target in two builds.
 *
 * @param from null if the target is new
 * @param to null if it is no longer seen
 * @param speedup the share of its own time per unit of progress that it lost; 0 unless that is clear, below 0 if it grew
 */
public record Change(@Nullable Side from, @Nullable Side to, double speedup) {
  /**
   * The target in one build.
   *
   * @param rank its place among the targets worth optimising, from 1; otherwise 0
   * @param opportunity null if it was only sampled
   */
  public record Side(Target target, int rank, @Nullable Opportunity opportunity) {
    public String label() {
      return Place.of(target, opportunity == null ? null : opportunity.sourceFile()).label();
    }
  }

  /** As in {@code Cart.java:45 (was line 42)}. */
  public String label() {
    String label = Objects.requireNonNull(to == null ? from : to).label();
    return from == null || to == null || from.target.source().line() == to.target.source().line() ? label
        : label + " (was line " + from.target.source().line() + ")";
  }
}
