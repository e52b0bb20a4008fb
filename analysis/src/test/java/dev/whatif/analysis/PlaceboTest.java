package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceboTest {
  private static final Target LOOKUP = new Target("com.acme.Server", "lookup", 0);

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.12})
  void aPacedLoadIsNeverPromisedAGain(double slack) {
    for (int seed = 0; seed < 50; seed++) {
      Simulation simulation = new Simulation(seed, 0.01);
      simulation.paced = 1;
      simulation.slack = slack;
      Target line = simulation.irrelevant(0.4);
      for (int i = 0; i < 25; i++) {
        assertThat(simulation.experiments(1).of(line).verdict()).isNotEqualTo(Verdict.GAIN);
      }
      Opportunity found = simulation.experiments(25).of(line);
      assertThat(found.verdict()).isNotEqualTo(Verdict.GAIN);
      assertThat(found.curve()).allMatch(entry -> entry.gain() < 0.01 && entry.low() < 0 && entry.high() > 0);
      assertThat(found.last().high()).isLessThan(0.04);
      if (slack == 1) {
        assertThat(simulation.point().caveat()).as("seed %d", seed).contains("No speedup can raise this throughput");
      }
    }
  }

  @Test
  void aPacedLoadThatASmallSlowdownSaturatesIsNoGain() {
    for (int seed = 0; seed < 20; seed++) {
      Simulation simulation = new Simulation(seed, 0.01);
      simulation.paced = 1;
      simulation.slack = 0.1;
      Target line = simulation.line(0.9, speedup -> Math.min(0, 0.1 + 0.9 * speedup));
      Opportunity found = simulation.experiments(80).of(line);
      assertThat(found.verdict()).isNotEqualTo(Verdict.GAIN);
      assertThat(found.last().low()).isNotPositive();
    }
  }

  @Test
  void aWaitThatNoHookSeesIsRankedByRealSlowdowns() {
    for (int seed = 0; seed < 50; seed++) {
      Simulation simulation = new Simulation(seed, 0.02);
      simulation.paced = 0.75;
      simulation.unseenWait = true;
      Target flush = simulation.critical(0.75);
      simulation.blocked.add(flush);
      Target encode = simulation.critical(0.25);
      Target idle = simulation.irrelevant(0.5);
      for (int i = 0; i < 60; i++) {
        assertThat(simulation.experiments(1).point().caveat() + "").doesNotContain("No speedup can");
      }
      assertThat(simulation.point().opportunities()).extracting(Opportunity::target).containsExactly(flush, encode, idle);
      assertThat(simulation.of(flush).basis()).isEqualTo(Basis.REAL_SLOWDOWN);
      assertThat(simulation.of(flush).verdict()).isEqualTo(Verdict.GAIN);
      assertThat(simulation.of(flush).last().gain()).isCloseTo(0.75 * 0.75, within(0.07));
      assertThat(0.25 * 0.75).isBetween(simulation.of(encode).last().low(), simulation.of(encode).last().high());
      assertThat(simulation.of(idle).verdict()).isNotEqualTo(Verdict.GAIN);
    }
  }

  @Test
  void theIntervalsOfRealSlowdownsAllowForACurveThatLevelsOff() {
    Score score = new Score(100, seed -> {
      Simulation simulation = new Simulation(seed, 0.02);
      simulation.paced = 0.5;
      simulation.unseenWait = true;
      simulation.line(0.9, speedup -> Math.min(0.15, 0.9 * speedup));
      simulation.irrelevant(0.3);
      return simulation.seconds(10);
    });
    assertThat(score.hold()).isGreaterThan(94);
    assertThat(score.falseVerdicts).isZero();
  }

  @Test
  void aPlaceboThatGainsDoesNotShowThatAClockSetsThePace() {
    Simulation simulation = new Simulation(1, 0.01);
    simulation.paced = 1;
    Target line = simulation.critical(0.8);
    for (int i = 0; i < 20; i++) {
      simulation.run(new Plan(null, List.of(0.0, 0.25)));
      simulation.run(new Plan(line, List.of(0.0, 0.75)));
    }
    assertThat(simulation.point().caveat()).contains("cannot tell").doesNotContain("No speedup can");
    assertThat(simulation.of(line).verdict()).isEqualTo(Verdict.NOT_ENOUGH_DATA);
    assertThat(0.6).isBetween(simulation.of(line).last().low(), simulation.of(line).last().high());
    assertThat(simulation.analysis.result().settled()).isFalse();
  }

  @Test
  void aPartlyPacedLoadIsRankedByRealSlowdowns() {
    Simulation simulation = new Simulation(1, 0.01);
    simulation.paced = 0.5;
    Target critical = simulation.critical(0.4);
    Target irrelevant = simulation.irrelevant(0.3);
    while (simulation.windows < 400) {
      assertThat(simulation.experiments(1).point().caveat() + "").doesNotContain("No speedup can");
    }
    assertThat(simulation.point().caveat()).contains("real slowdowns");
    assertThat(simulation.of(critical).last().gain()).isCloseTo(0.3, within(0.02));
    assertThat(simulation.of(irrelevant).last().gain()).isCloseTo(0, within(0.02));
    assertThat(simulation.of(irrelevant).verdict()).isNotEqualTo(Verdict.GAIN);
  }

  @Test
  void noiseAndStallsDoNotMakeALoadLookPaced() {
    for (int seed = 0; seed < 200; seed++) {
      Simulation simulation = new Simulation(seed, seed % 2 == 0 ? 0.08 : 0.01);
      simulation.wildChance = 0.05;
      Target line = simulation.critical(0.6);
      assertThat(simulation.seconds(5).of(line).last().high()).as("seed %d", seed).isGreaterThan(0.4);
    }
  }

  @Test
  void latencyGetsMeanMedianAndTailCurves() {
    Opportunity lookup = latency(false, 0.4, 1).opportunities().get(0);
    assertThat(lookup.verdict()).isEqualTo(Verdict.GAIN);
    // Half of 300 us is saved in every request, and one in twenty takes 2 ms more than the usual 400 us.
    assertThat(lookup.last().gain()).isCloseTo(0.15 / 0.5, within(0.03));
    assertThat(lookup.p50().get(0).gain()).isCloseTo(0.15 / 0.4, within(0.01));
    assertThat(0.15 / 2.4).isBetween(lookup.p99().get(0).low(), lookup.p99().get(0).high());
    assertThat(lookup.p99().get(0).margin()).isLessThan(0.03);
  }

  @Test
  void pacedArrivalsWithAnUndisturbedLatencyAreRanked() {
    Point point = latency(true, 0.4, 1);
    assertThat(point.caveat()).isNull();
    assertThat(point.opportunities().get(0).verdict()).isEqualTo(Verdict.GAIN);
  }

  @Test
  void aLatencyThatPausesChangeIsNotRanked() {
    Point point = latency(true, 0.4, 1.5);
    assertThat(point.opportunities()).isEmpty();
    assertThat(point.caveat()).contains("cannot tell", "queues grow");
  }

  @Test
  void delaysThatMultiplyALatencyAreNotTrustedForLong() {
    Analysis analysis = new Analysis();
    Random random = new Random(1);
    Window baseline = window(random, 0, 1e8, 0, 400e3);
    analysis.add(new Experiment("run", null, null, 0, List.of(baseline, window(random, 0.25, 1e8 / 0.75, 0.25, 400e3))));
    analysis.add(new Experiment("run", LOOKUP, null, 0, List.of(baseline, window(random, 0.25, 1e8, 0.2, 4e6),
        window(random, 0.5, 1e8, 0.4, 9e6), window(random, 0.75, 1e8, 0.6, 2e7))));
    assertThat(analysis.result().points().get(0).opportunities()).isEmpty();
    assertThat(analysis.result().points().get(0).caveat()).contains("overlap or queue");
  }

  @Test
  void overlappingSpansAreRankedOnlyIfTheLoadWaitsForThem() {
    assertThat(latency(true, 3, 1).opportunities()).isEmpty();
    assertThat(latency(true, 3, 1).caveat()).contains("overlap or queue");
    assertThat(latency(false, 3, 1).opportunities()).hasSize(1);
  }

  private static Point latency(boolean paced, double openSpans, double placeboFactor) {
    Analysis analysis = new Analysis();
    Random random = new Random(1);
    double nanos = Reading.MAX_LATENCIES * 500e3 / openSpans;
    for (int i = 0; i < 200; i++) {
      Window baseline = window(random, 0, nanos, 0, 400e3);
      analysis.add(i % 4 == 0
          ? new Experiment("run", null, null, 0,
              List.of(baseline, window(random, 0.25, paced ? nanos : nanos / 0.75, 0.25, 400e3 * placeboFactor)))
          : new Experiment("run", LOOKUP, null, 0, List.of(baseline, window(random, 0.5, nanos, 0.1, 250e3))));
    }
    return analysis.result().points().get(0);
  }

  private static Window window(Random random, double speedup, double nanos, double delayShare, double usual) {
    List<Long> spans = Stream.generate(() -> (long) (usual + 5e3 * random.nextGaussian() + (random.nextInt(20) == 0 ? 2e6 : 0)))
        .limit(Reading.MAX_LATENCIES).toList();
    Reading reading = new Reading("request", PointKind.LATENCY, spans.size(), (long) nanos, (long) (delayShare * nanos),
        spans.stream().mapToLong(span -> span).sum(), spans);
    return new Window(speedup, 0, (long) nanos, 300_000L * spans.size(), 0, 0, List.of(reading));
  }
}
