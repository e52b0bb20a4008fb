package dev.whatif.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.PointKind;
import dev.whatif.report.Profile;
import dev.whatif.samples.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the uber jar of a project like the one that JMH's archetype makes. */
class JmhIT {
  private static final String PROFILER = "dev.whatif.jmh.WhatifProfiler";
  private static final int LONGEST_ITERATION_MILLIS = 12_000;

  private static SampleProject project;

  @BeforeAll
  static void build(@TempDir Path temporary) throws Exception {
    project = new SampleProject(Path.of("src/it/benchmarks"), temporary);
    project.maven("package").outputOfSuccess();
  }

  @Test
  void ranksEachSetOfParametersByItselfAndPoolsItsForks() throws Exception {
    String output = profile("Checkout.order -f 2 -wi 1 -w 500ms -i 2", 1500, "mode=method;speedups=0,50;seed=1", "orders");
    List<Result> results = results("orders");
    assertThat(results).hasSize(2).allSatisfy(result -> {
      assertThat(result.runs()).hasSize(2);
      assertThat(result.hotspots()).as("warm-up").isNotEmpty().noneMatch(hotspot -> hotspot.target().method().equals("fill"));
    });
    assertThat(results.stream().map(result -> best(result.points().get(0)).target().method())).containsExactly("pack", "price");
    assertThat(output).containsSubsequence("Result \"com.acme.bench.Checkout.order\"", "The score above includes the delays",
        "experiments in 2 runs", "Cart#price 50% faster", "Result \"com.acme.bench.Checkout.order\"", "Cart#pack 50% faster",
        "Checkout.order:score.includes.whatif.delays");
    // An invocation is 1000 operations.
    assertThat(number(output, "Checkout#order: throughput ([\\d,]+) a second") / number(output, "Warmup Iteration +1: (\\d+)"))
        .isBetween(0.1, 10.0);
  }

  @Test
  void timesOnlyTheOperationIfEachInvocationHasAFixture() throws Exception {
    profile("Filled.price -f 1 -wf 1 -wi 0 -i 1", 3000, "target=Cart#price;target=Cart#fill;speedups=0,50", "filled");
    Result result = results("filled").get(0);
    assertThat(result.runs()).as("without the warm-up fork").hasSize(1);
    Point point = result.points().get(0);
    assertThat(point.kind()).isEqualTo(PointKind.LATENCY);
    assertThat(best(point).target().method()).isEqualTo("price");
  }

  /** Thorough, since a busy machine makes any invocation long. */
  @Test
  @Tag("thorough")
  void noReportRanksATinyInvocation() throws Exception {
    assertThat(jmh("Tiny.step -f 1 -wi 1 -w 1s -i 1 -r 5s", ":dir=tiny")).contains("Not ranked").doesNotContain("% faster");
    assertThat(results("tiny").get(0).points()).isEmpty();
    try (Stream<Path> files = Files.list(project.file("tiny"))) {
      assertThat(files).hasSize(2).allSatisfy(file -> assertThat(file).content(UTF_8).contains("Not ranked"));
    }
  }

  @Test
  @Tag("thorough")
  void eachMethodOfAGroupIsAPoint() throws Exception {
    jmh("Team.both -f 1 -wi 1 -w 1s -i 5 -r 2s", ":mode=method;dir=team");
    assertThat(results("team").get(0).points().stream().map(point -> point.name() + " " + best(point).target().method()))
        .containsExactly("com.acme.bench.Checkout$Team#packer pack", "com.acme.bench.Checkout$Team#pricer price");
  }

  @Test
  void saysWhatItCannotDo() throws Exception {
    assertThat(jmh("Filled.price -f 0", "")).contains("cannot work with -f 0").doesNotContain("\tat ", "ops/s");
    assertThat(jmh("Filled.price -f 1 -bm ss", "")).contains("whatif did not profile this benchmark", "single-shot");
    assertThat(jmh("Filled.price", ":scop=com.acme")).contains("Did you mean scope?").doesNotContain("\tat ", "# Fork");
    assertThat(jmh("Filled.price", ":duration=5s")).contains("duration cannot be given under JMH");
  }

  /** A busy machine needs longer iterations, so they grow until each result shows a gain. */
  private static String profile(String arguments, int millis, String options, String folder) throws Exception {
    String output = jmh(arguments + " -r " + millis + "ms", ":" + options + ";dir=" + folder);
    boolean enough = results(folder).stream().allMatch(result -> result.points().stream()
        .flatMap(point -> point.opportunities().stream()).anyMatch(each -> each.verdict() == Verdict.GAIN));
    return enough || millis >= LONGEST_ITERATION_MILLIS ? output : profile(arguments, 2 * millis, options, folder);
  }

  private static String jmh(String arguments, String options) throws Exception {
    List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Djmh.ignoreLock=true", "-Duser.language=en", "-jar", "target/benchmarks.jar", "-prof", PROFILER + options));
    command.addAll(List.of(arguments.split(" ")));
    return project.run(command).output();
  }

  /** In the order of the files' names. */
  private static List<Result> results(String folder) throws IOException {
    try (Stream<Path> files = Files.list(project.file(folder))) {
      return files.filter(file -> file.toString().endsWith(".jsonl")).sorted().map(file -> Profile.read(List.of(file)).result())
          .toList();
    }
  }

  private static Opportunity best(Point point) {
    assertThat(point.opportunities()).as(point.toString()).isNotEmpty();
    return point.opportunities().get(0);
  }

  private static double number(String output, String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(output);
    assertThat(matcher.find()).as(pattern + " in " + output).isTrue();
    return Double.parseDouble(matcher.group(1).replace(",", ""));
  }
}
