package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No interval and no verdict claims more than was measured. */
class EvidenceTest {
  @Test
  void oneExperimentGivesNoNarrowIntervalHoweverQuietTheProgram() {
    Simulation simulation = new Simulation(1, 0);
    Target known = simulation.critical(0.5);
    simulation.experiments(20);
    Target idle = simulation.irrelevant(0.4);
    simulation.run(new Plan(idle, List.of(0.0, 0.75)));
    assertThat(simulation.of(idle).verdict()).isEqualTo(Verdict.NOT_ENOUGH_DATA);
    assertThat(simulation.of(idle).last().margin()).isGreaterThanOrEqualTo(0.05);
    assertThat(simulation.of(known).curve()).allMatch(entry -> entry.low() < entry.gain() && entry.gain() < entry.high());
  }

  @Test
  void noIntervalHasZeroWidthAndNoEffectAlwaysLiesInIt() {
    for (int seed = 0; seed < 60; seed++) {
      Simulation simulation = new Simulation(seed, 0.01 * (seed % 4));
      simulation.paced = seed % 3 / 2.0;
      simulation.critical(0.3);
      simulation.critical(0.02);
      simulation.irrelevant(0.3);
      simulation.line(0.3, speedup -> -0.02 * speedup);
      simulation.line(0.3, speedup -> 0, window -> false);
      for (int i = 0; i < 40; i++) {
        for (Opportunity each : simulation.experiments(1).point().opportunities()) {
          assertThat(each.curve()).as("seed %d", seed).allMatch(entry -> entry.margin() > 0.001);
          if (each.verdict() == Verdict.NO_EFFECT) {
            assertThat(each.curve()).allMatch(entry -> entry.high() >= 0 && entry.high() < Verdict.NEGLIGIBLE);
          }
        }
      }
    }
  }

  @Test
  void aProbeThatSeesFarLessThanTheSurveyShowsNothing() {
    Simulation simulation = new Simulation(1, 0.005);
    simulation.critical(0.3);
    Target missed = simulation.irrelevant(0.002);
    Target small = simulation.irrelevant(0.002);
    simulation.analysis.add(new Survey("run", 1_000_000_000, 1_000_000_000,
        List.of(new Survey.Share(missed, 200_000_000, 0), new Survey.Share(small, 2_000_000, 0))));
    simulation.seconds(30);
    assertThat(simulation.of(small).verdict()).isEqualTo(Verdict.NO_EFFECT);
    assertThat(simulation.of(missed).verdict()).isEqualTo(Verdict.NOT_ENOUGH_DATA);
    assertThat(simulation.of(missed).last().high()).isGreaterThanOrEqualTo(0.75 * 0.2);
  }

  @Test
  void theBestTargetsAndLargeOnesWithNoEffectAreCheckedByARealSlowdown() {
    Simulation simulation = new Simulation(1, 0.01);
    List<Target> best = List.of(simulation.critical(0.4), simulation.critical(0.2), simulation.critical(0.1));
    Target largeAndIdle = simulation.irrelevant(0.6);
    simulation.irrelevant(0.02);
    assertThat(simulation.seconds(20).plans.stream().filter(plan -> plan.kind() == Plan.Kind.CHECK).map(Plan::target).distinct())
        .containsExactlyInAnyOrder(best.get(0), best.get(1), best.get(2), largeAndIdle);
    assertThat(simulation.point().opportunities()).allMatch(each -> each.basis() == Basis.VIRTUAL_SPEEDUP);
  }

  @Test
  void aRealSlowdownOverrulesAVirtualSpeedupThatFindsNoEffect() {
    Simulation simulation = new Simulation(1, 0.01);
    simulation.critical(0.2);
    Target line = simulation.critical(0.6);
    simulation.deaf.add(line);
    Opportunity first = simulation.seconds(20).point().opportunities().get(0);
    assertThat(first.target()).isEqualTo(line);
    assertThat(first.basis()).isEqualTo(Basis.REAL_SLOWDOWN);
    assertThat(first.last().gain()).isCloseTo(0.45, within(0.04));
  }

  @Test
  void intervalsAllowForParkingThatARealSpeedupWouldSave() {
    Simulation simulation = new Simulation(1, 0.01);
    Target line = simulation.critical(0.4);
    simulation.wakeUps = 30;
    assertThat(simulation.seconds(10).of(line).last().gain()).isCloseTo(0.3, within(0.01));
    assertThat(simulation.of(line).last().high()).isCloseTo(0.75 * (0.4 + 0.3), within(0.03));
  }

  @Test
  void intervalsAllowForTheTimeThatTheHooksAdd() {
    Simulation simulation = new Simulation(1, 0.01);
    Target line = simulation.critical(0.4);
    assertThat(simulation.seconds(10).of(line).last().high()).isLessThan(0.32);
    for (int i = 0; i < 4; i++) {
      simulation.analysis.add(new Experiment("run", null, null, 0,
          List.of(window(1000, Window.Kind.PLAIN), window(1250, Window.Kind.UNHOOKED))));
    }
    assertThat(simulation.of(line).last().high()).isBetween(0.3 * 1.25, 0.5);
  }

  @Test
  void intervalsAllowForProbesThatArePassedOften() {
    Simulation simulation = new Simulation(1, 0.01);
    simulation.calls = 10_000;
    Target line = simulation.critical(0.4);
    simulation.critical(0.1);
    assertThat(simulation.seconds(10).of(line).last().high()).isCloseTo(0.3 / 0.8, within(0.03));
  }

  private static Window window(long visits, Window.Kind kind) {
    long nanos = (long) (1000 * Simulation.UNIT);
    Reading reading = new Reading("done", PointKind.THROUGHPUT, visits, nanos, 0, 0, List.of());
    return new Window(0, 0, nanos, 0, 0, 0, List.of(reading), Window.Seen.NOTHING, kind);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void intervalsHoldWhenTheNoiseHasHeavyTails(int degrees) {
    Score score = new Score(300, seed -> {
      Simulation simulation = new Simulation(seed, 0.03);
      simulation.tails = degrees;
      simulation.critical(0.3);
      simulation.critical(0.2);
      simulation.critical(0.1);
      return simulation.seconds(10);
    });
    assertThat(score.hold()).isGreaterThan(94);
  }

  @Test
  void aColdProgramsExperimentsDoNotCountTowardsTheWarmOne() {
    for (int seed = 0; seed < 20; seed++) {
      Simulation simulation = new Simulation(seed, 0.02);
      // The cold code is all elsewhere, so the line's share is small at first.
      simulation.level = window -> window < 160 ? 3 - window / 100.0 : 1;
      Target line = simulation.line(0.5, speedup -> 0.5 * speedup / simulation.level.applyAsDouble(simulation.windows - 1));
      Result result = simulation.seconds(20).analysis.result();
      assertThat(simulation.of(line).last().gain()).isCloseTo(0.375, within(0.015));
      assertThat(result.points().get(0).baselineNanos()).isCloseTo(Simulation.UNIT, within(0.03 * Simulation.UNIT));
      assertThat(result.notes()).singleElement().asString().contains("are left out", "warming up");
    }
  }

  @Test
  void aLongRunKeepsItsEvidenceThroughABurstButNotThroughALastingChange() {
    Simulation simulation = new Simulation(1, 0.02);
    Plan plan = new Plan(simulation.critical(0.5), List.of(0.0, 0.75));
    IntStream.range(0, 12_000).forEach(i -> simulation.run(plan));
    simulation.level = window -> 0.5;
    IntStream.range(0, 5_000).forEach(i -> simulation.run(plan));
    assertThat(simulation.point().baselineNanos()).isCloseTo(Simulation.UNIT, within(0.01 * Simulation.UNIT));
    assertThat(simulation.of(plan.target()).experiments()).isGreaterThan(11_000);
    IntStream.range(0, 15_000).forEach(i -> simulation.run(plan));
    assertThat(simulation.point().baselineNanos()).isCloseTo(Simulation.UNIT / 2, within(0.01 * Simulation.UNIT));
  }

  @Test
  void aRunDoesNotSettleBeforeItsChecks() {
    for (int seed = 0; seed < 20; seed++) {
      Simulation simulation = new Simulation(seed, 0.005);
      simulation.critical(0.2);
      Target line = simulation.critical(0.6);
      simulation.deaf.add(line);
      while (!simulation.analysis.result().settled()) {
        assertThat(simulation.experiments(1).plans).hasSizeLessThan(200);
      }
      assertThat(simulation.point().opportunities().get(0).target()).as("seed %d", seed).isEqualTo(line);
    }
  }

  @Test
  void anotherPhaseOfLoadIsLeftOutWhereverItLiesButNoiseIsNot() {
    Simulation burst = new Simulation(1, 0.02);
    burst.level = window -> window > 200 && window < 280 ? 0.5 : 1;
    burst.critical(0.5);
    assertThat(burst.seconds(30).point().baselineNanos()).isCloseTo(Simulation.UNIT, within(0.02 * Simulation.UNIT));
    for (int seed = 0; seed < 20; seed++) {
      Simulation noisy = new Simulation(seed, 0.1);
      noisy.critical(0.5);
      assertThat(noisy.seconds(20).analysis.result().notes()).isEmpty();
    }
  }
}
