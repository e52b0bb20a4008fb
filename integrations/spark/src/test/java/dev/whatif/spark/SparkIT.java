package dev.whatif.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sales.Jobs;
import sales.Steps;

/** The shipped jar on real Spark. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class SparkIT {
  private static final int MAX_RUNS = 300;

  @TempDir
  Path folder;

  @Test
  void aJobThatRunsOnceGetsItsStragglersStepRankedFirst() throws Exception {
    int scale = 12;
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_EXECUTORS, true)) {
      assertThat(spark.run("skewed", scale, Steps.PLAIN).result()).isEqualTo(Jobs.skewedResult(scale));
      assertThat(spark.finish()).isZero();

      assertThat(spark.result().hotspots().get(0).target().method()).isEqualTo("enrich");
      for (Point point : List.of(spark.point("tasks"), spark.point("records"))) {
        Opportunity best = point.opportunities().get(0);
        assertThat(best.target().method()).as("%s", point).isEqualTo("reconcile");
        assertThat(best.verdict()).isEqualTo(Verdict.GAIN);
        assertThat(best.sourceFile()).isEqualTo("Steps.java");
        assertThat(of(point, "enrich").impact()).as("%s", point).isLessThan(best.impact() / 2);
      }
      assertThat(spark.entries()).first().isInstanceOfSatisfying(RunStart.class, start -> {
        assertThat(start.program()).isEqualTo("sales.Main");
        assertThat(start.scope()).containsExactly("sales");
      });
      assertThat(spark.entries()).last().isInstanceOf(RunEnd.class);
    }
  }

  @Test
  @Tag("thorough")
  void aLostExecutorCostsOnlyItsOwnExperiments() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_EXECUTORS, true,
        "spark.whatif.target=Steps#reconcile", "spark.whatif.speedups=0,75", "spark.whatif.seed=1")) {
      runUntilExperiments(spark, 2);
      List<Entry> before = spark.entries();
      spark.killAnExecutor();
      // More than can have been waiting to be written.
      runUntilExperiments(spark, experiments(spark).size() + 3);
      assertThat(spark.finish()).isZero();

      assertThat(spark.entries()).startsWith(before.toArray(new Entry[0])).last().isInstanceOf(RunEnd.class);
      assertThat(spark.errors()).doesNotContain("stopped profiling");
      assertThat(experiments(spark)).allSatisfy(experiment -> assertThat(experiment.windows())
          .filteredOn(window -> window.speedup() > 0)
          .allSatisfy(window -> assertThat(window.readings().get(0).delayNanos()).isPositive()));
      assertThat(of(spark.point("tasks"), "reconcile").verdict()).isEqualTo(Verdict.GAIN);
      assertThat(spark.point("records of fold at Jobs.java:\\d+").opportunities()).hasSize(1);
    }
  }

  @Test
  @Tag("thorough")
  void tasksThatQueueForALockGetOnlyTheGainsOfExperiments() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_THREADS, true, "spark.whatif.speedups=0,75", "spark.whatif.seed=1")) {
      for (int runs = 0; runs == 0 || experiments(spark).size() < 4; runs++) {
        assertThat(runs).as("runs without enough experiments").isLessThan(MAX_RUNS);
        spark.run("locked", 1, Steps.PLAIN);
      }
      assertThat(spark.finish()).isZero();

      assertThat(spark.result().notes()).anyMatch(note -> note.startsWith("The points 'tasks' and 'records' are withheld"));
      assertThat(spark.result().points()).isNotEmpty().allMatch(point -> point.name().contains(" of fold at Jobs.java"));
    }
  }

  @Test
  @Tag("thorough")
  void tasksThatShareAnExecutorButNoLockKeepTheirRanking() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_THREADS, true)) {
      spark.run("skewed", 12, Steps.PLAIN);
      assertThat(spark.finish()).isZero();
      assertThat(spark.result().notes()).noneMatch(note -> note.contains("withheld"));
      assertThat(spark.point("tasks").opportunities().get(0).target().method()).isEqualTo("reconcile");
    }
  }

  @Test
  void aBadOptionIsNamedAndTheJobRunsUnprofiled() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_THREADS, true, "spark.whatif.speedup=50")) {
      assertThat(spark.run("skewed", 1, Steps.PLAIN).result()).isEqualTo(Jobs.skewedResult(1));
      assertThat(spark.finish()).isZero();
      assertThat(spark.errors()).contains("'spark.whatif.speedup' is not an option for Spark. Did you mean speedups?");
      assertThat(folder.resolve("whatif.jsonl")).doesNotExist();
    }
  }

  @Test
  @Tag("thorough")
  void executorsThatCannotStartTheAgentRunTheJobAndAreNoted() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_EXECUTORS, true,
        "spark.executor.extraJavaOptions=-XX:+DisableAttachMechanism")) {
      assertThat(spark.run("skewed", 1, Steps.PLAIN).result()).isEqualTo(Jobs.skewedResult(1));
      assertThat(spark.finish()).isZero();
      assertThat(spark.result().notes()).anyMatch(note -> note.startsWith("An executor ran unprofiled"));
      assertThat(spark.result().points()).isEmpty();
    }
  }

  @Test
  @Tag("thorough")
  void theTimerBackendTellsTasksApartToo() throws Exception {
    try (SparkRun spark = new SparkRun(folder, SparkRun.TWO_EXECUTORS, true,
        "spark.whatif.backend=timer", "spark.whatif.mode=method")) {
      spark.run("skewed", 12, Steps.PLAIN);
      assertThat(spark.finish()).isZero();
      assertThat(spark.point("tasks").opportunities().get(0).target()).hasToString("sales.Steps#reconcile");
    }
  }

  private static void runUntilExperiments(SparkRun spark, int count) throws IOException {
    long expected = Jobs.skewedResult(1);
    for (int runs = 0; runs == 0 || experiments(spark).size() < count; runs++) {
      assertThat(runs).as("runs without enough experiments").isLessThan(MAX_RUNS);
      assertThat(spark.run("skewed", 1, Steps.PLAIN).result()).isEqualTo(expected);
    }
  }

  /** Those that executors have carried out on a target. */
  private static List<Experiment> experiments(SparkRun spark) throws IOException {
    return spark.entries().stream().filter(Experiment.class::isInstance).map(Experiment.class::cast)
        .filter(each -> each.target() != null && each.windows().get(0).readings().get(0).point().startsWith("tasks of")).toList();
  }

  private static Opportunity of(Point point, String method) {
    return point.opportunities().stream().filter(each -> each.target().method().equals(method)).findFirst().orElseThrow();
  }
}
