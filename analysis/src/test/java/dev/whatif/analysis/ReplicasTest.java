package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunId;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One program on hosts that are up to eight times as slow as each other. Its line takes 40% of the time. */
class ReplicasTest {
  private static final Target LINE = new Target("com.acme.Cart", "total", 42);
  private static final double SHARE = 0.4;
  private static final double SPEEDUP = 0.5;
  private static final double TRUTH = SHARE * SPEEDUP;
  private static final int FLEETS = 200;

  private final Random random = new Random(9);
  private Analysis analysis = new Analysis();

  private Window window(PointKind kind, double slowness, double speedup, double noise) {
    double unit = 1e6 * slowness;
    double cost = unit * (1 - SHARE * speedup) * Math.exp(noise * random.nextGaussian());
    // As in a real window, a faster host or a speedup fits more units in.
    long count = kind == PointKind.RUN_TIME ? 1 : (long) (1.2e8 / cost);
    long delay = (long) (count * unit * SHARE * speedup);
    long virtual = (long) (count * cost);
    List<Long> spans = kind != PointKind.LATENCY ? List.of() : Stream.generate(
        () -> (long) (cost * Math.exp(0.05 * random.nextGaussian()))).limit(Math.min(count, Reading.MAX_LATENCIES)).toList();
    Reading reading = new Reading("done", kind, count, virtual + delay, delay, spans.isEmpty() ? 0 : virtual, spans);
    return new Window(speedup, 0, virtual + delay, (long) (count * unit * SHARE), 0, 0, List.of(reading));
  }

  private void addReplica(PointKind kind, int host, int experiments, Target target, double noise) {
    double slowness = 1 << host % 4;
    for (int i = 0; i < experiments; i++) {
      analysis.add(new Experiment("run@host" + host, target, null, 0,
          List.of(window(kind, slowness, 0, noise), window(kind, slowness, SPEEDUP, noise))));
    }
  }

  private Opportunity first() {
    return analysis.result().points().get(0).opportunities().get(0);
  }

  private static void assertHoldsTruth(Gain gain, double margin) {
    assertThat(TRUTH).isBetween(gain.low(), gain.high());
    assertThat(gain.margin()).isLessThan(margin);
  }

  @Test
  void intervalsNarrowAsReplicasAreAdded() {
    double before = 0.3;
    for (int hosts : new int[] {1, 4, 16}) {
      double margin = 0;
      int held = 0;
      for (int fleet = 0; fleet < FLEETS; fleet++) {
        analysis = new Analysis();
        for (int host = 0; host < hosts; host++) {
          addReplica(PointKind.THROUGHPUT, host, 8, LINE, 0.08);
        }
        Gain gain = first().last();
        margin += gain.margin() / FLEETS;
        held += gain.low() <= TRUTH && TRUTH <= gain.high() ? 1 : 0;
      }
      assertThat(margin).as("with %d hosts", hosts).isLessThan(0.6 * before);
      assertThat(held).as("with %d hosts", hosts).isGreaterThanOrEqualTo(FLEETS * 9 / 10);
      before = margin;
    }
  }

  @Test
  void percentilesAreNotThoseOfTheMixOfHosts() {
    for (int host = 0; host < 4; host++) {
      addReplica(PointKind.LATENCY, host, 9, LINE, 0.02);
    }
    assertHoldsTruth(first().p50().get(0), 0.025);
    assertHoldsTruth(first().p99().get(0), 0.05);
  }

  @Test
  void aBatchJobsRunsAreComparedOnlyWithTheirOwnHostsBaselines() {
    // The slow hosts ran more of the speedups, and the last ran no baseline.
    int[][] baselinesAndSpeedups = {{6, 2}, {3, 3}, {1, 4}, {2, 8}, {0, 5}};
    for (int host = 0; host < baselinesAndSpeedups.length; host++) {
      for (int i = 0; i < baselinesAndSpeedups[host][0] + baselinesAndSpeedups[host][1]; i++) {
        Window run = window(PointKind.RUN_TIME, 1 << host, i < baselinesAndSpeedups[host][0] ? 0 : SPEEDUP, 0.02);
        analysis.add(new Experiment("run" + i + "@host" + host, LINE, null, 0, List.of(run)));
        analysis.result();
      }
    }
    assertHoldsTruth(first().last(), 0.03);
    assertThat(first().experiments()).isEqualTo(17);
    assertThat(first().verdict()).isEqualTo(Verdict.GAIN);
  }

  @Test
  void oneMembersSurveyDoesNotMakeAnothersTargetLookAbsent() {
    for (int round = 0; round < 8; round++) {
      addReplica(PointKind.THROUGHPUT, 0, 2, LINE.in("back"), 0.01);
      for (String process : List.of("front", "back")) {
        analysis.add(new Survey(process, 200_000_000, 80_000_000, List.of(new Survey.Share(LINE.in(process), 80_000_000, 0))));
        analysis.add(new Experiment(process, null, null, 0, List.of(window(PointKind.THROUGHPUT, 1, 0, 0))));
        analysis.add(new Experiment(process, null, null, 0, List.of(window(PointKind.THROUGHPUT, 1, 0, 0))));
      }
      analysis.add(new Survey("front", 200_000_000, 0, List.of()));
    }
    assertThat(first().last().gain()).isCloseTo(TRUTH, within(0.01));
  }

  @Test
  void runsThatStartTogetherWithOneProcessIdHaveIdsOfTheirOwn() {
    List<String> ids = Stream.generate(RunId::next).limit(200).toList();
    assertThat(ids).doesNotHaveDuplicates();
    assertThat(ids.stream().map(RunId::hostOf).distinct()).singleElement().isNotEqualTo("");
  }
}
