package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.Promises;

class CompletionIT extends OnEachJdk {
  private static final String ROUND = "Promises#round";
  private static final String PUBLISHER = "Promises#publisher";
  /** The line of {@code count} that suspends, and the one before it. */
  private static final String COLLECT = "kotlinx.coroutines.flow.FlowKt__CountKt:13";
  private static final String BEFORE_COLLECT = "kotlinx.coroutines.flow.FlowKt__CountKt:12";
  private static final List<String> METHODS = List.of("Promises#completable", "Promises#minimal", "Promises#flaky",
      "Promises#task", "Promises#forkJoin", "Promises#guava", "Promises#netty", "Promises#vertx", "Promises#deferred",
      "kotlinx.coroutines.AwaitKt#joinAll", "kotlinx.coroutines.flow.FlowKt__CountKt#count",
      // Not a state machine: it passes its continuation on, also when the one above is resumed.
      "kotlinx.coroutines.flow.FlowKt#count");
  private static final List<String> SPANS = List.of("Promises#accept..Promises#reply", "Promises#round..Promises#task",
      "Promises#suspend..kotlinx.coroutines.AwaitKt#joinAll", BEFORE_COLLECT + ".." + COLLECT,
      "kotlinx.coroutines.AwaitKt#joinAll..Promises#reply");

  private static List<Reading> readings(Jvm jvm, String point, PointKind kind) throws IOException {
    return jvm.entries(Experiment.class).stream().flatMap(experiment -> experiment.windows().stream())
        .filter(window -> window.speedup() == 0).flatMap(window -> window.readings().stream())
        .filter(reading -> reading.point().equals(point) && reading.kind() == kind).toList();
  }

  private static long count(List<Reading> readings) {
    return readings.stream().mapToLong(Reading::count).sum();
  }

  private static double period(List<Reading> readings) {
    return (double) readings.stream().mapToLong(Reading::nanos).sum() / count(readings);
  }

  @Test
  void workThatOutlastsItsCallCountsOnceWhenItSucceeds() throws Exception {
    List<String> counted = Stream.concat(METHODS.stream(), Stream.of(COLLECT, PUBLISHER)).toList();
    List<String> timed = Stream.concat(METHODS.stream(), SPANS.stream()).toList();
    List<String> options = new ArrayList<>(List.of("speedups=0", "target=" + ROUND, "progress=" + ROUND, "latency=" + PUBLISHER));
    counted.forEach(point -> options.add("progress=" + point));
    timed.forEach(point -> options.add("latency=" + point));
    Jvm jvm = java(Jvm.agent(String.join(",", options)), "-cp", System.getProperty("java.class.path"), "shop.Promises");
    jvm.await("100 rounds", () -> count(readings(jvm, ROUND, PointKind.THROUGHPUT)) >= 100);
    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();

    double round = period(readings(jvm, ROUND, PointKind.THROUGHPUT));
    for (String point : counted) {
      assertThat(period(readings(jvm, point, PointKind.THROUGHPUT))).as(point).isCloseTo(round, withinPercentage(30));
    }
    for (String point : timed) {
      List<Reading> readings = readings(jvm, point, PointKind.LATENCY);
      double mean = (double) readings.stream().mapToLong(Reading::latencyNanos).sum() / count(readings);
      assertThat(period(readings)).as(point).isCloseTo(round, withinPercentage(30));
      assertThat(mean).as(point).isBetween(0.8 * TimeUnit.MILLISECONDS.toNanos(Promises.MILLIS), 1.3 * round);
    }
    assertThat(readings(jvm, PUBLISHER, PointKind.LATENCY)).isEmpty();
    assertThat(jvm.entries(Note.class)).anyMatch(note -> note.text().startsWith("The latency of " + PUBLISHER + " was not"));
  }
}
