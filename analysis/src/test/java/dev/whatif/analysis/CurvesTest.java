package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurvesTest {
  private static Simulation fourSteps(long seed, double noise) {
    Simulation simulation = new Simulation(seed, noise);
    simulation.line(0.96, speedup -> Math.min(0.39, 0.96 * speedup));
    simulation.critical(0.3);
    simulation.critical(0.1);
    simulation.irrelevant(0.6);
    return simulation;
  }

  @Test
  void fiveSecondsAreEnoughForAQuietProgram() {
    Score score = new Score(200, seed -> fourSteps(seed, 0.02).seconds(5));
    assertThat(score.error()).isLessThan(1.5);
    assertThat(score.width()).isLessThan(6);
    assertThat(score.hold()).isGreaterThan(94);
    assertThat(score.wrongWinners).isZero();
  }

  @Test
  void intervalsHoldUnderAdaptiveChoiceInHeavyNoise() {
    Score score = new Score(200, seed -> fourSteps(seed, 0.1).seconds(20));
    assertThat(score.hold()).isGreaterThan(94);
    assertThat(score.bias()).isCloseTo(0, within(0.6));
  }

  @Test
  void intervalsHoldWhenTheRunStopsAsSoonAsItIsSettled() {
    Score score = new Score(200, seed -> {
      Simulation simulation = fourSteps(seed, 0.02);
      while (!simulation.analysis.result().settled()) {
        assertThat(simulation.experiments(1).plans).hasSizeLessThan(500);
      }
      return simulation;
    });
    assertThat(score.hold()).isGreaterThan(94);
    assertThat(score.wrongWinners).isZero();
  }

  @Test
  void aKinkIsNotSmoothedAway() {
    Simulation simulation = fourSteps(1, 0.02).seconds(10);
    List<Gain> curve = simulation.point().opportunities().get(0).curve();
    assertThat(curve.get(0).gain()).isCloseTo(0.24, within(0.015));
    assertThat(curve.get(1).gain()).isCloseTo(0.39, within(0.015));
    assertThat(curve.get(2).gain()).isCloseTo(0.39, within(0.015));
  }

  @Test
  void twoHundredIrrelevantLinesGiveNoWinner() {
    Score score = new Score(20, seed -> {
      Simulation simulation = new Simulation(seed, 0.05);
      for (int i = 0; i < 200; i++) {
        simulation.irrelevant(0.005 + 0.2 * Math.pow(simulation.random.nextDouble(), 4));
      }
      return simulation.seconds(90);
    });
    assertThat(score.falseVerdicts).isZero();
    assertThat(score.hold()).isGreaterThan(94);
  }

  @Test
  void theBestOfFortySmallLinesIsFoundInAMinute() {
    Score score = new Score(50, seed -> {
      Simulation simulation = new Simulation(seed, 0.07);
      simulation.critical(0.1);
      simulation.critical(0.06);
      simulation.critical(0.05);
      simulation.irrelevant(0.1);
      simulation.irrelevant(0.07);
      for (int i = 0; i < 35; i++) {
        double share = 0.005 + 0.025 * Math.pow(i / 35.0, 2);
        simulation.line(share, i % 2 == 0 ? speedup -> 0 : speedup -> share * speedup);
      }
      return simulation.seconds(60);
    });
    assertThat(score.wrongWinners).isLessThanOrEqualTo(5);
    assertThat(score.falseVerdicts).isZero();
    assertThat(score.hold()).isGreaterThan(94);
  }

  @Test
  void collectionsAndUnrecordedStallsDoNotMoveCurves() {
    Score score = new Score(200, seed -> {
      Simulation simulation = fourSteps(seed, 0.02);
      simulation.gcChance = 0.05;
      simulation.wildChance = 0.05;
      return simulation.seconds(10);
    });
    assertThat(score.error()).isLessThan(1.2);
    assertThat(score.hold()).isGreaterThan(93);
    assertThat(score.wrongWinners + score.falseVerdicts).isZero();
  }

  @Test
  void frequentStallsInAShortRunMisleadRarely() {
    Score score = new Score(300, seed -> {
      Simulation simulation = fourSteps(seed, 0.02);
      simulation.wildChance = 0.1;
      return simulation.seconds(5);
    });
    assertThat(score.error()).isLessThan(2);
    assertThat(score.hold()).isGreaterThan(93);
    assertThat(score.falseVerdicts).isZero();
    assertThat(score.wrongWinners).isLessThanOrEqualTo(6);
  }

  @Test
  void constantCollectionIsTakenOutOfTheTimeAndDilutesGains() {
    Simulation simulation = new Simulation(1, 0.01);
    simulation.gcChance = 0.9;
    simulation.gcShare = 0.3;
    Target line = simulation.critical(0.8);
    Result result = simulation.seconds(10).analysis.result();
    assertThat(result.gcShare()).isBetween(0.1, 0.3);
    assertThat(simulation.of(line).last().gain()).isCloseTo(0.6 * (1 - result.gcShare()), within(0.01));
  }

  @Test
  void aLineThatRunsInATenthOfTheRunIsWeightedSo() {
    double sum = 0;
    int held = 0;
    for (int seed = 0; seed < 40; seed++) {
      Simulation simulation = new Simulation(seed, 0.02);
      int offset = simulation.random.nextInt(200);
      Target steady = simulation.critical(0.2);
      Target phased = simulation.line(0.8, speedup -> 0.8 * speedup, window -> (window + offset) % 200 < 20);
      Gain last = simulation.seconds(60).of(phased).last();
      sum += last.gain();
      held += last.low() <= 0.06 && 0.06 <= last.high() ? 1 : 0;
      assertThat(simulation.point().opportunities().get(0).target()).isEqualTo(steady);
    }
    assertThat(sum / 40).isCloseTo(0.06, within(0.012));
    assertThat(held).isGreaterThanOrEqualTo(36);
  }

  @Test
  void surveysWeightALineThatWasTriedOnlyInItsPhase() {
    Simulation simulation = new Simulation(1, 0.02);
    Target steady = simulation.critical(0.2);
    Target late = null;
    for (int second = 1; second <= 20; second++) {
      late = second == 19 ? simulation.critical(0.8) : late;
      Survey.Share share = new Survey.Share(late == null ? steady : late, 200_000_000, 0);
      simulation.seconds(second).analysis.add(new Survey("run", 250_000_000, 250_000_000, List.of(share)));
    }
    assertThat(simulation.of(late).last().gain()).isCloseTo(0.06, within(0.015));
    assertThat(simulation.of(steady).last().gain()).isCloseTo(0.15, within(0.015));
  }

  @Test
  void aFallingCurveIsContention() {
    Simulation simulation = new Simulation(1, 0.02);
    Target falling = simulation.line(0.4, speedup -> -0.2 * speedup);
    Target peaked = simulation.line(0.6, speedup -> speedup < 0.6 ? 0.4 * speedup : 0.05);
    Target idle = simulation.irrelevant(0.5);
    simulation.seconds(20);
    assertThat(simulation.of(falling).verdict()).isEqualTo(Verdict.CONTENTION);
    assertThat(simulation.of(falling).last().gain()).isCloseTo(-0.15, within(0.02));
    assertThat(simulation.of(peaked).verdict()).isEqualTo(Verdict.CONTENTION);
    assertThat(simulation.of(idle).verdict()).isEqualTo(Verdict.NO_EFFECT);
  }

  @Test
  void clearDataOverruleTheBoundOnAGain() {
    Simulation simulation = new Simulation(1, 0.02);
    Target line = simulation.line(0.05, speedup -> 0.3 * speedup);
    assertThat(simulation.seconds(10).of(line).last().gain()).isCloseTo(0.225, within(0.02));
  }

  @Test
  void aLineThatNeverRanIsNotCalledIrrelevant() {
    Simulation simulation = new Simulation(1, 0.02);
    Target line = simulation.line(0.5, speedup -> 0.5 * speedup, window -> false);
    assertThat(simulation.seconds(5).of(line).verdict()).isEqualTo(Verdict.NOT_ENOUGH_DATA);
  }

  @Test
  void sixteenRunsRankABatchJob() {
    Score score = new Score(200, seed -> {
      Simulation simulation = new Simulation(seed, 0.02);
      simulation.kind = PointKind.RUN_TIME;
      simulation.critical(0.5);
      simulation.critical(0.2);
      simulation.irrelevant(0.7);
      simulation.irrelevant(0.01);
      simulation.irrelevant(0.005);
      for (int run = 0; run < 16; run++) {
        simulation.run(simulation.planner.nextRun());
      }
      assertThat(simulation.point().opportunities().get(0).verdict()).isEqualTo(Verdict.GAIN);
      return simulation;
    });
    assertThat(score.wrongWinners + score.falseVerdicts).isZero();
    assertThat(score.error()).isLessThan(1.5);
    assertThat(score.hold()).isGreaterThan(94);
  }
}
