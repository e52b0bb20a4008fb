package dev.whatif.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.PointKind;
import dev.whatif.report.Profile;
import dev.whatif.samples.SampleProject;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles a program that knows nothing of whatif. Its meters are a composite's, with two registries. */
class MicrometerIT {
  private static final String EACH_ORDER = "com.acme.Shop#serve";
  private static final int ENOUGH_EXPERIMENTS = 10;

  private static SampleProject shop;
  private static Result result;

  @BeforeAll
  static void profile(@TempDir Path temporary) throws Exception {
    shop = new SampleProject(Path.of("src/it/shop"), temporary);
    shop.maven("compile").outputOfSuccess();
    List<String> options = new ArrayList<>(List.of("--seed", "1", "--speedups", "0,50", "--exclude",
        "com.acme.Work", "--target", "Shop#browse", "--target", "Shop#price", "--progress", EACH_ORDER));
    for (String meter : List.of("orders", "orders(channel=web)", "orders(region=north,channel=web)", "items", "pricing.instants",
        "pricing.stopwatch", "ordres", "orders(channel=fax)")) {
      options.add("--progress=micrometer:" + meter);
    }
    for (String meter : List.of("pricing.wrapped", "pricing.nanos", "pricing.instants", "pricing.sampled", "pricing.stopwatch",
        "items")) {
      options.add("--latency=micrometer:" + meter);
    }
    // A busy machine needs longer, and runs add up.
    for (int seconds = 7; seconds < 60 && (result == null || result.experiments() < ENOUGH_EXPERIMENTS); seconds *= 2) {
      run(Stream.concat(options.stream(), Stream.of("--duration=" + seconds)).toList()).outputOfSuccess();
      result = Profile.read(List.of(shop.file("whatif.jsonl"))).result();
    }
  }

  private static SampleProject.Outcome run(List<String> options) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(
        List.of(java, "-jar", SampleProject.checkout().resolve("cli/target/whatif.jar").toString(), "run"));
    command.addAll(options);
    command.addAll(List.of("--", java, "-cp", "target/classes" + File.pathSeparator + "target/dependency/*", "com.acme.Shop"));
    return shop.run(command);
  }

  @Test
  void aCompositeCountsEachEventOnce() {
    assertThat(perOrder("orders")).isCloseTo(1, within(0.15));
    assertThat(perOrder("pricing.instants")).isCloseTo(1, within(0.15));
    assertThat(perOrder("pricing.stopwatch")).isCloseTo(1, within(0.15));
  }

  @Test
  void tagsFilterAlsoThoseThatARegistryAdds() {
    assertThat(perOrder("orders(channel=web)")).isCloseTo(0.5, within(0.1));
    assertThat(perOrder("orders(region=north,channel=web)")).isCloseTo(0.5, within(0.1));
  }

  @Test
  void aCounterCountsItsAmounts() {
    assertThat(perOrder("items")).isCloseTo(2.5, within(0.3));
  }

  /** In the durations that Micrometer records, pricing gains nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"pricing.wrapped", "pricing.nanos", "pricing.instants", "pricing.sampled"})
  void latencyIsInVirtualTime(String timer) {
    Point point = point("micrometer:" + timer, PointKind.LATENCY);
    assertThat(gain(point, "price")).isBetween(0.25, 0.65);
    assertThat(gain(point, "browse")).isBetween(-0.15, 0.15);
  }

  @Test
  void aDurationFromAnUnseenClockIsNotRanked() {
    assertThat(result.points()).noneMatch(point -> point.kind() == PointKind.LATENCY && point.name().endsWith("stopwatch"));
    assertThat(result.notes()).anyMatch(note -> note.startsWith("micrometer:pricing.stopwatch is given durations whose"));
  }

  @Test
  void aMeterThatNeverFiresSaysWhatDid() {
    assertThat(result.notes()).contains(
        "micrometer:ordres never fired. The timers and counters that did are items, orders, pricing.instants, pricing.nanos,"
            + " pricing.sampled, pricing.stopwatch, pricing.wrapped. Did you mean orders?",
        "micrometer:orders(channel=fax) never fired. That name fired with tags such as (channel=phone) and"
            + " (channel=phone,region=north) and (channel=web) and (channel=web,region=north).",
        "micrometer:items is a counter, which has no latency. Name it with --progress.");
  }

  @Test
  void aMalformedMeterFailsBeforeTheProgramStarts() throws Exception {
    SampleProject.Outcome outcome = run(List.of("--progress", "micrometer:orders{channel=web}"));
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.output()).contains("tags go in parentheses");
  }

  private static double perOrder(String meter) {
    return point(EACH_ORDER, PointKind.THROUGHPUT).baselineNanos()
        / point("micrometer:" + meter, PointKind.THROUGHPUT).baselineNanos();
  }

  private static Point point(String name, PointKind kind) {
    return result.points().stream().filter(point -> point.name().equals(name) && point.kind() == kind).findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + " in " + result));
  }

  private static double gain(Point point, String method) {
    return point.opportunities().stream().filter(each -> each.target().method().equals(method)).findFirst()
        .orElseThrow(() -> new AssertionError("No " + method + " in " + point)).last().gain();
  }
}
