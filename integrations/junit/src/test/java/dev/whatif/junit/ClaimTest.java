package dev.whatif.junit;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimTest {
  private static final Spec LOG = Spec.parseTarget("Audit#log+");
  private static final Claim UNDER_TWO = new Claim(LOG, "order", NEGATIVE_INFINITY, 2);
  private static final Gain NOTHING = new Gain(0.75, 0, -0.01, 0.01);

  @Test
  void theWholeIntervalMustBeWithinTheBound() {
    assertThatCode(() -> UNDER_TWO.check(result(log("a", 9, NOTHING)), 0.75)).doesNotThrowAnyException();
    assertFails(UNDER_TWO, "cannot tell", log("a", 9, new Gain(0.75, 0, -0.03, 0.03)));
    assertFails(new Claim(LOG, "order", 0, POSITIVE_INFINITY), "cannot tell", log("a", 9, NOTHING));
  }

  @Test
  void aThroughputsBoundIsItsRise() {
    Result halved = result(log("a", 9, new Gain(0.75, 0.5, 0.49, 0.51)));
    assertThatCode(() -> new Claim(LOG, "order", 90, 110).check(halved, 0.75)).doesNotThrowAnyException();
  }

  @Test
  void thinDataProvesNothing() {
    assertFails(UNDER_TWO, "Only 2 experiments", log("a", 2, NOTHING));
    assertFails(UNDER_TWO, "longer duration", log("a", 9, new Gain(0.25, 0, -0.01, 0.01)));
    assertFails(UNDER_TWO, "No experiment measured it");
  }

  @Test
  void aSmallerSpeedupMustNotGainMore() {
    assertFails(UNDER_TWO, "A smaller speedup", log("a", 9, new Gain(0.25, 0.1, 0.09, 0.11), NOTHING));
  }

  @Test
  void namesMustBeUnambiguousAndKnown() {
    assertFails(UNDER_TWO, "[a.Audit#log, b.Audit#log]", log("a", 9, NOTHING), log("b", 9, NOTHING));
    assertFails(new Claim(LOG, "ordre", NEGATIVE_INFINITY, 2), "The points are [order]", log("a", 9, NOTHING));
  }

  private static void assertFails(Claim claim, String why, Opportunity... opportunities) {
    assertThatThrownBy(() -> claim.check(result(opportunities), 0.75)).isInstanceOf(AssertionError.class)
        .hasMessageContaining(why);
  }

  private static Opportunity log(String inPackage, int experiments, Gain... curve) {
    return new Opportunity(new Target(inPackage + ".Audit", "log", 0, true, ""), "Audit.java", Verdict.NO_EFFECT, experiments,
        List.of(curve), List.of(), List.of(), null,
        Basis.VIRTUAL_SPEEDUP);
  }

  private static Result result(Opportunity... opportunities) {
    return new Analysis().result()
        .withPoints(List.of(new Point("order", PointKind.THROUGHPUT, 1e6, List.of(opportunities), null)));
  }
}
