package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Verification.Outcome;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Note;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisTest {
  private static final Target LINE = new Target("com.acme.Cart", "total", 42);

  private final Analysis analysis = new Analysis();
  private final Random random = new Random(1);

  private Window window(double speedup, double slowdown, double cost, double work) {
    long delay = (long) (1e7 * speedup * work);
    long nanos = (long) (1e7 * cost * (1 + 0.01 * random.nextGaussian())) + delay;
    return new Window(speedup, slowdown, nanos, (long) (1e7 * work), 0, 0,
        List.of(new Reading("done", PointKind.THROUGHPUT, 10, nanos, delay, 0, List.of())));
  }

  private void add(String run, Target target, Window... windows) {
    analysis.add(new Experiment(run, target, "Cart.java", 0, List.of(windows)));
  }

  private Opportunity best() {
    return analysis.result().points().get(0).opportunities().get(0);
  }

  @Test
  void onlyTheNewestBuildIsReported() {
    for (String run : List.of("b2", "a1", "b3")) {
      analysis.add(new RunStart(run, run.charAt(1), "Shop", run.substring(0, 1), "17", 2, "timer", Mode.LINE, 1, List.of()));
      analysis.add(new Note(run, "A note of build " + run.charAt(0) + "."));
      add(run, LINE, window(0, 0, 1, 0.8), window(0.5, 0, run.startsWith("a") ? 1 : 0.6, 0.8));
    }
    Result result = analysis.result();
    assertThat(result.runs()).extracting(RunStart::run).containsExactly("b2", "b3");
    assertThat(result.experiments()).isEqualTo(2);
    assertThat(result.notes()).hasSize(2).contains("A note of build b.").first().asString().contains("1 run is left out");
    assertThat(best().last().gain()).isCloseTo(0.4, within(0.02));
  }

  @ParameterizedTest
  @CsvSource({"CleanUp, 1, first", "CleanUp, 2, last", "Shop, 1, last"})
  void onlyAShortLastStepOfTheSameCommandIsPassedOver(String program, long seed, String reported) {
    analysis.add(new RunStart("first", 1, "Shop", "a", "17", 2, "timer", Mode.LINE, 1, List.of()));
    add("first", LINE, window(0, 0, 1, 0.8), window(0.5, 0, 0.6, 0.8));
    analysis.add(new RunStart("last", 2, program, "b", "17", 2, "timer", Mode.LINE, seed, List.of()));
    assertThat(analysis.result().runs()).extracting(RunStart::run).containsExactly(reported);
  }

  @ParameterizedTest
  @CsvSource({"20, 1.0, AGREE", "20, 1.15, DISAGREE", "2, 1.15, NOT_ENOUGH_DATA"})
  void aRealSlowdownIsComparedWithItsUndoing(int experiments, double undone, Outcome outcome) {
    for (int i = 0; i < experiments; i++) {
      add("run", LINE, window(0, 1, 1.5, 0.5), window(0, 0, 1, 0.5), window(0.5, 1, undone, 0.5));
    }
    Verification verification = analysis.result().verifications().get(0);
    assertThat(verification.outcome()).isEqualTo(outcome);
    assertThat(verification.loss()).isCloseTo(1 / 3.0, within(0.02));
    assertThat((1 - undone) / 1.5).isBetween(verification.low(), verification.high());
    assertThat(analysis.result().points().get(0).opportunities()).isEmpty();
  }

  @Test
  void aPhaseChangeInsideAnExperimentIsLeftOut() {
    add("run", LINE, window(0, 0, 1, 0.8), window(0.5, 0, 0.6, 0.8));
    add("run", LINE, window(0, 0, 1, 0.8), window(0.5, 0, 0.2, 0));
    add("run", LINE, window(0, 0, 0.2, 0), window(0.5, 0, 0.6, 0.8));
    add("run", LINE, window(0, 0, 1, 0.8), window(0.5, 0, 0.6, 0.8));
    assertThat(best().last().gain()).isCloseTo(0.4, within(0.02));
  }

  @Test
  void aMethodsOrdinaryShareIsThatOfItsLines() {
    Target other = new Target("com.acme.Cart", "total", 43);
    analysis.add(new Survey("run", 100, 100, List.of(new Survey.Share(LINE, 30, 0), new Survey.Share(other, 10, 100))));
    Target method = new Target("com.acme.Cart", "total", 0);
    add("run", method, window(0, 0, 1, 0.8), window(0.5, 0, 0.6, 0.8));
    assertThat(best().ordinary()).isEqualTo(new Hotspot(method, 0.4, 0.5));
    assertThat(analysis.result().hotspots()).containsExactly(new Hotspot(other, 0.1, 0.5), new Hotspot(LINE, 0.3, 0));
  }

  @Test
  void absurdReadingsNeverBreakACurve() {
    long[] values = {0, 1, -1, 1000, 1000, 50_000_000, Long.MAX_VALUE, Long.MIN_VALUE};
    double[] speedups = {0, 0, 0, 1e-9, 0.5, 0.75, 1, 7, -1};
    for (int round = 0; round < 300; round++) {
      Analysis fresh = new Analysis();
      for (int i = random.nextInt(150); i > 0; i--) {
        List<Window> windows = new ArrayList<>();
        for (int j = random.nextInt(5); j > 0; j--) {
          long[] v = random.ints(9, 0, round % 2 == 0 ? values.length : 6).mapToLong(index -> values[index]).toArray();
          Reading reading = new Reading("done", PointKind.values()[round % 3], v[0], v[1], v[2], v[3], List.of(v[4]));
          double speedup = speedups[random.nextInt(speedups.length)];
          windows.add(new Window(speedup, i % 9 == 0 ? j % 2 : 0, v[5], v[6], v[7], v[8], List.of(reading)));
        }
        fresh.add(new Experiment("run", i % 4 == 0 ? null : LINE, null, 0, windows));
      }
      fresh.result().points().stream().flatMap(point -> point.opportunities().stream()).flatMap(each -> each.curve().stream())
          .forEach(entry -> assertThat(entry.gain()).isFinite().isBetween(entry.low(), entry.high()));
    }
  }

  @Test
  void aMillionExperimentsLeaveOnlyTheSystematicAllowance() {
    for (int i = 0; i < 1_000_000; i++) {
      add("run", LINE, window(0.25, 0, 0.8, 0.8), window(0, 0, 1, 0.8), window(0.5, 0, 0.6, 0.8), window(0.75, 0, 0.4, 0.8));
    }
    assertThat(best().last().gain()).isCloseTo(0.6, within(0.001));
    assertThat(best().last().margin()).isCloseTo(0.003 + 0.03 * 0.6, within(0.001));
  }
}
