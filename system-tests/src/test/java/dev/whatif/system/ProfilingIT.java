package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import shop.Checkout;

/** What a user sees of a run: progress is counted, targets are ranked, and a missing answer is explained. */
class ProfilingIT extends OnEachJdk {
  @Test
  void countsEveryKindOfPointAndRanksTheBottleneckFirst() throws Exception {
    Jvm jvm = java(Jvm.agent("mode=method,progress=Checkout#validate,progress=Checkout.Receipt#new,latency=Checkout#validate,"
        + "latency=Checkout#open..Checkout.Receipt#new"), "-cp", Jvm.CLASS_PATH, "shop.Checkout");
    jvm.await("experiments", () -> experimentsOn(jvm, "price") >= 3 && experimentsOn(jvm, "housekeep") >= 2);
    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();

    List<Experiment> experiments = jvm.entries(Experiment.class);
    assertThat(experiments.get(0).atNanos()).isGreaterThan(TimeUnit.MILLISECONDS.toNanos(Checkout.LATE_MILLIS));
    Map<String, List<Reading>> readings = experiments.stream().flatMap(experiment -> experiment.windows().stream())
        .flatMap(window -> window.readings().stream()).collect(Collectors.groupingBy(it -> it.kind() + " " + it.point()));
    assertThat(readings).containsOnlyKeys("THROUGHPUT order", "THROUGHPUT valid", "THROUGHPUT shop.Checkout#wrap",
        "THROUGHPUT Checkout#validate", "THROUGHPUT Checkout.Receipt#new", "LATENCY pay", "LATENCY ship", "LATENCY priced",
        "LATENCY selected", "LATENCY Checkout#validate", "LATENCY Checkout#open..Checkout.Receipt#new");
    // Counting the calls that throw would double a rate.
    readings.forEach((point, own) -> assertThat(rate(own) / rate(readings.get("THROUGHPUT order"))).as(point).isBetween(.7, 1.4));
    for (String holdsPricing : List.of("pay", "ship", "priced", "Checkout#open..Checkout.Receipt#new")) {
      assertThat(medianLatency(readings.get("LATENCY " + holdsPricing))).as(holdsPricing)
          .isGreaterThan(3 * medianLatency(readings.get("LATENCY Checkout#validate")));
    }

    Analysis analysis = new Analysis();
    jvm.entries().forEach(analysis::add);
    Opportunity best = analysis.result().points().stream().filter(point -> point.name().equals("order"))
        .findFirst().orElseThrow().opportunities().get(0);
    assertThat(best.target()).hasToString("shop.Checkout#price");
    assertThat(best.last().gain()).as(best::toString).isBetween(0.2, 1.0);
  }

  /** With no credit, a thread would pay inside the method for the time that it was blocked, and the gain would be lost. */
  @Test
  void aThreadThatBlocksInASynchronizedMethodGetsCredit() throws Exception {
    Jvm jvm = java(Jvm.agent("progress=Till#pay,target=Till#pay,speedups=0,50"), "-cp", Jvm.CLASS_PATH, "shop.Till");
    assertThat(jvm.awaitDelays(5).finish()).isZero();
    assertThat(medianVirtualNanos(jvm, 0) - medianVirtualNanos(jvm, 0.5)).as("saved of 8 ms").isBetween(2.5e6, 5.5e6);
  }

  private static double medianVirtualNanos(Jvm jvm, double speedup) throws Exception {
    double[] sorted = jvm.entries(Experiment.class).stream().filter(it -> it.target() != null)
        .flatMap(it -> it.windows().stream()).filter(it -> it.speedup() == speedup && it.slowdown() == 0)
        .flatMap(it -> it.readings().stream()).mapToDouble(it -> (it.nanos() - it.delayNanos()) / (double) it.count())
        .sorted().toArray();
    return sorted[sorted.length / 2];
  }

  private static long experimentsOn(Jvm jvm, String method) throws Exception {
    return jvm.entries(Experiment.class).stream()
        .filter(it -> it.target() != null && it.target().method().equals(method)).count();
  }

  private static double rate(List<Reading> readings) {
    return readings.stream().mapToDouble(Reading::count).sum() / readings.stream().mapToDouble(Reading::nanos).sum();
  }

  private static long medianLatency(List<Reading> readings) {
    long[] sorted = readings.stream().flatMap(it -> it.latencies().stream()).mapToLong(nanos -> nanos).sorted().toArray();
    return sorted[sorted.length / 2];
  }

  @Test
  void pointsMayLieInClassesThatTheAgentItselfCalls() throws Exception {
    Jvm jvm = java(Jvm.agent(CLERK + ",progress=java.util.concurrent.atomic.LongAdder#add,progress=java.util.HashMap#get,"
        + "progress=java.util.concurrent.ConcurrentHashMap#get,progress=java.util.concurrent.atomic.AtomicLong#get,"
        + "latency=java.util.Arrays#copyOf,latency=java.util.concurrent.atomic.AtomicBoolean#get"),
        "-cp", Jvm.CLASS_PATH, "shop.Clerk").awaitDelays(1);
    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();
  }

  @Test
  void profilesABatchJobOverRuns() throws Exception {
    Jvm whatif = run("--runs 4 --target Batch#fetch --speedups 0,50", "-cp", Jvm.CLASS_PATH, "shop.Batch", "200");
    assertThat(whatif.finish()).isZero();
    assertThat(whatif.out()).hasLineCount(4);
    assertThat(whatif.entries(RunStart.class)).hasSize(4).extracting(RunStart::series).doesNotContain("")
        .containsOnly(whatif.entries(RunStart.class).get(0).series());
    assertThat(whatif.entries(Experiment.class)).hasSize(3);
    assertThat(Jvm.delayed(whatif.entries())).isPositive();
    assertThat(whatif.err()).contains("whole run", "Batch#fetch");
  }

  @Test
  void singleRunsOfABatchJobAddUp() throws Exception {
    for (int earlier = 0; earlier < 2; earlier++) {
      Jvm whatif = run("--runs 1 --target Batch#fetch", "-cp", Jvm.CLASS_PATH, "shop.Batch", "200");
      assertThat(whatif.finish()).isZero();
      assertThat(whatif.entries(Experiment.class)).hasSize(earlier);
    }
  }

  @Test
  void stopsAfterTheDurationAndSaysWhichPointsWereMissed() throws Exception {
    Jvm whatif = run("--duration 5s --progress Clerk#refund --progress shop.Absent#open --progress Clerk#serv",
        "-cp", Jvm.CLASS_PATH, "shop.Clerk");
    assertThat(whatif.exitStatus(90)).isZero();
    assertThat(whatif.out()).isEqualTo("the shutdown hook ran\n");
    assertThat(whatif.entries(RunEnd.class)).hasSize(1);
    assertExplains(whatif, "Clerk#refund was never hit", "no class named shop.Absent was loaded", "no method serv.", "serve");
  }

  @Test
  void saysThatTheScopeHoldsNoSamples() throws Exception {
    Jvm whatif = run("--progress Clerk#serve --scope com.absent", "-cp", Jvm.CLASS_PATH, "shop.Clerk");
    whatif.await("a survey", () -> !whatif.entries(Survey.class).isEmpty());
    assertThat(whatif.finish()).isZero();
    assertExplains(whatif, "The scope holds no samples", "--scope");
  }

  @Test
  void saysOnceThatClassesHaveNoLineNumbers() throws Exception {
    Path bare = Files.createDirectory(folder.resolve("bare"));
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-g:none", "--release", "17",
        "-proc:none", "-d", bare.toString(), "src/test/java/shop/Clerk.java", "src/test/java/shop/core/Shift.java")).isZero();
    Jvm whatif = run("--progress Clerk#serve", "-cp", bare.toString(), "shop.Clerk").awaitDelays(1);
    assertThat(whatif.finish()).isZero();
    assertThat(whatif.entries(Note.class)).filteredOn(note -> note.text().contains("no line numbers")).hasSize(1);
    assertExplains(whatif, "no line numbers", "-g");
  }

  @Test
  void saysThatTheRunWasTooShortOrHadNoPoint() throws Exception {
    Jvm tooShort = run("--progress Clerk#serve", "-cp", Jvm.CLASS_PATH, "shop.Clerk");
    assertThat(tooShort.finish()).isZero();
    assertExplains(tooShort, "The run was too short");
    Jvm pointless = run("-o other.jsonl", "-cp", Jvm.CLASS_PATH, "shop.Clerk");
    assertThat(pointless.finish()).isZero();
    assertExplains(pointless, "No progress point was reached");
  }

  private static void assertExplains(Jvm whatif, String... phrases) throws Exception {
    assertThat(whatif.err()).doesNotContain("\tat ", "Exception");
    assertThat(whatif.err().replaceAll("\\s+", " ")).contains(phrases);
  }
}
