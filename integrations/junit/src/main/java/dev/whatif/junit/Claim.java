package dev.whatif.junit;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Spec;
import java.util.List;
import java.util.Locale;
import org.opentest4j.AssertionFailedError;

/** What one {@link Gains} asserts. Its bounds are percentages. */
record Claim(Spec target, String point, double moreThan, double lessThan) {
  /** An interval from fewer can be narrow by luck. */
  private static final int MIN_EXPERIMENTS = 4;
  private static final String LONGER = " Give @Whatif a longer duration.";

  /** Throws {@link BadInputException} if the assertion is malformed, or could not fail. */
  static Claim of(Gains gains, String defaultPoint) {
    if (!(gains.moreThan() < gains.lessThan()) || !(Double.isFinite(gains.moreThan()) || Double.isFinite(gains.lessThan()))) {
      throw new BadInputException(
          "@Gains of " + quote(gains.target()) + " needs moreThan, lessThan, or both with moreThan the smaller.");
    }
    Spec target = Spec.parseTarget(gains.target());
    if (target.line() == 0 && !target.inclusive()) {
      // By its own time alone, a method that hands its work on would gain nothing.
      target = Spec.parseTarget(target.text().replaceFirst("@|$", "+$0"));
    }
    return new Claim(target, gains.point().isEmpty() ? defaultPoint : gains.point(), gains.moreThan(), gains.lessThan());
  }

  /** Throws an {@link AssertionFailedError} unless the result shows the claim to hold at this speedup. */
  void check(Result result, double speedup) {
    List<Point> points = result.points().stream().filter(each -> each.name().equals(point)).toList();
    if (points.isEmpty()) {
      throw failure("Nothing was measured at the point " + quote(point) + "." + (result.points().isEmpty() ? LONGER
          : " The points are " + result.points().stream().map(Point::name).toList() + "."), result);
    }
    // A name can be both a throughput and a latency point.
    points.forEach(each -> check(each, speedup, result));
  }

  private void check(Point measured, double speedup, Result result) {
    List<Opportunity> named = measured.opportunities().stream().filter(this::names).toList();
    if (named.isEmpty()) {
      throw failure("No experiment measured it." + (measured.caveat() == null ? "" : " " + measured.caveat()), result);
    }
    if (named.size() > 1) {
      throw failure("It names several targets, in " + named.stream().map(each -> each.target().wholeMethod()).toList()
          + ". Name one of those.", result);
    }
    Opportunity found = named.get(0);
    if (found.experiments() < MIN_EXPERIMENTS || found.last().speedup() < speedup) {
      throw failure("Only " + found.experiments() + " experiments measured it." + LONGER, result);
    }
    PointKind kind = measured.kind();
    Gain last = found.last();
    double low = percent(last.low(), kind);
    double high = percent(last.high(), kind);
    // Under contention, a smaller speedup gains more.
    boolean peaksEarlier = found.curve().stream().anyMatch(entry -> percent(entry.low(), kind) >= lessThan);
    if (!(low > moreThan && high < lessThan) || peaksEarlier) {
      boolean refuted = high <= moreThan || low >= lessThan;
      throw failure(String.format(Locale.ROOT, "If it were %.0f%% faster, it would gain %.1f%% (%.1f to %.1f).", 100 * speedup,
          percent(last.gain(), kind), low, high)
          + (refuted ? "" : peaksEarlier ? " A smaller speedup gains more." : " That interval cannot tell." + LONGER), result);
    }
  }

  private boolean names(Opportunity opportunity) {
    return target.names(opportunity.target());
  }

  private static double percent(double gain, PointKind kind) {
    if (kind != PointKind.THROUGHPUT) {
      return 100 * gain;
    }
    return gain < 1 ? 100 * gain / (1 - gain) : Double.MAX_VALUE;
  }

  private AssertionFailedError failure(String why, Result result) {
    String bounds = (Double.isFinite(moreThan) ? " and more than " + moreThan + "%" : "")
        + (Double.isFinite(lessThan) ? " and less than " + lessThan + "%" : "");
    StringBuilder message = new StringBuilder("Expected " + target + " to gain" + bounds.substring(" and".length()) + ". " + why);
    result.notes().forEach(note -> message.append("\n- ").append(note));
    return new AssertionFailedError(message.toString());
  }
}
