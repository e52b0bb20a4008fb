package dev.whatif.spark.internal.driver;

import static dev.whatif.spark.internal.driver.FakeCluster.MILLI;
import static dev.whatif.spark.internal.driver.FakeCluster.QUEUE;
import static dev.whatif.spark.internal.driver.FakeCluster.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Experiment;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Order.Activity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BooksTest {
  private static final List<Map<String, Integer>> SKEWED =
      List.of(Map.of("reconcile", 600, "audit", 400), Map.of("enrich", 350), Map.of("enrich", 350));

  @Test
  void unlikeJobsCountByTheirLengthAndIdleTimeGainsNothing() {
    FakeCluster cluster = new FakeCluster(2, Map.of());
    cluster.run("short", List.of(Map.of("load", 1_000)));
    cluster.now += 2_000 * MILLI;
    cluster.run("long", List.of(Map.of("train", 7_000)));
    Result result = cluster.finish();
    assertThat(of(result, "tasks", "load").at(0.5).gain()).isCloseTo(0.05, within(0.002));
    assertThat(of(result, "records", "train").at(0.5).gain()).isCloseTo(0.35, within(0.002));
    assertThat(result.notes()).containsExactly("No job ran for 20% of the time. Code on the driver is not profiled.");
  }

  @Test
  void experimentsOnARepeatedJobAgreeWithItsSurveys() {
    FakeCluster cluster = new FakeCluster(2, Map.of("seed", "1"));
    repeat(cluster, 120);
    Result result = cluster.finish();
    for (String point : List.of("tasks", "records", "tasks of daily", "records of daily")) {
      assertThat(of(result, point, "reconcile").at(0.25).gain()).as(point).isCloseTo(0.15, within(0.01));
      assertThat(of(result, point, "reconcile").at(0.75).gain()).as(point).isCloseTo(0.30, within(0.01));
      assertThat(of(result, point, "enrich").verdict()).as(point).isEqualTo(Verdict.NO_EFFECT);
    }
    assertThat(result.hotspots().get(0).target().method()).isEqualTo("enrich");
  }

  @Test
  void tasksThatQueueForALockGetOnlyTheGainsOfExperiments() {
    FakeCluster cluster = new FakeCluster(2, Map.of("seed", "1"));
    for (int run = 0; run < 120; run++) {
      cluster.run("daily", Collections.nCopies(2, Map.of("enrich", 400, "book", 500, QUEUE, 100)));
    }
    Result result = cluster.finish();
    assertThat(result.points()).map(Point::name).containsExactlyInAnyOrder("tasks of daily", "records of daily");
    assertThat(result.notes()).anyMatch(note -> note.contains("withheld: tasks waited for each other's locks for 10%"));
    assertThat(result.hotspots().get(0).target().method()).isEqualTo("book");
  }

  @Test
  void stragglersAtALockAreNotHiddenByManyOtherTasks() {
    FakeCluster cluster = new FakeCluster(100, Map.of());
    List<Map<String, Integer>> tasks = new ArrayList<>(Collections.nCopies(100, Map.of("parse", 500)));
    Collections.fill(tasks.subList(0, 2), Map.of("enrich", 400, "book", 500, QUEUE, 100));
    cluster.run("wide", tasks);
    Result result = cluster.finish();
    assertThat(result.points()).isEmpty();
    assertThat(result.notes()).anyMatch(note -> note.contains("locks for 10%"));
  }

  @Test
  void slightWaitsForLocksWithholdNothing() {
    FakeCluster cluster = new FakeCluster(2, Map.of());
    cluster.run("even", Collections.nCopies(2, Map.of("parse", 990, QUEUE, 10)));
    Result result = cluster.finish();
    assertThat(of(result, "tasks", "parse").at(0.5).gain()).isCloseTo(0.495, within(0.002));
    assertThat(result.notes()).isEmpty();
  }

  @Test
  void aSilentExecutorSpoilsOnlyTheRunsThatItTookPartIn() {
    FakeCluster cluster = new FakeCluster(2, Map.of("seed", "1"));
    repeat(cluster, 30);
    cluster.silent.add(0);
    repeat(cluster, 10);
    cluster.silent.clear();
    long before = experiments(cluster);
    repeat(cluster, 60);
    assertThat(experiments(cluster)).isGreaterThan(before + 10);
    Result result = cluster.finish();
    assertThat(of(result, "tasks of daily", "reconcile").at(0.75).gain()).isCloseTo(0.30, within(0.01));
    assertThat(of(result, "tasks", "reconcile").at(0.25).gain()).isCloseTo(0.15, within(0.01));
    assertThat(result.notes()).anyMatch(note -> note.startsWith("Runs that were left out"));
  }

  @Test
  void tasksWithoutReportsAreTakenToBeLikeTheirStage() {
    FakeCluster cluster = new FakeCluster(2, Map.of());
    cluster.silent.add(1);
    cluster.run("even", Collections.nCopies(8, Map.of("parse", 60, "write", 40)));
    Result result = cluster.finish();
    assertThat(of(result, "tasks", "parse").at(0.5).gain()).isCloseTo(0.3, within(0.005));
    assertThat(result.notes()).anyMatch(note -> note.startsWith("No executor reported on 50%"));
  }

  @Test
  void runsOfVeryDifferentLengthsAreOnlySurveyed() {
    FakeCluster cluster = new FakeCluster(2, Map.of());
    for (int run = 0; run < 20; run++) {
      cluster.run("daily", List.of(Map.of("parse", run % 2 == 0 ? 100 : 900)));
    }
    assertThat(cluster.orders).map(Order::activity).containsOnly(Activity.SURVEY);
  }

  @Test
  void experimentsKeepToTheirBudgetAndStopOnceSettled() {
    List<Long> windows = new ArrayList<>();
    for (Map<String, String> settings :
        List.of(Map.of("seed", "1"), Map.of("max-slowdown", "5%"), Map.of("until-settled", "true", "seed", "1"))) {
      FakeCluster cluster = new FakeCluster(2, settings);
      repeat(cluster, 400);
      windows.add(cluster.orders.stream().filter(order -> order.activity() == Activity.EXPERIMENT).count());
    }
    assertThat(windows.subList(1, 3)).allSatisfy(fewer -> assertThat(fewer).isBetween(1L, windows.get(0) / 3));
  }

  @Test
  void aThousandExecutorsNeedOnlySmallMessagesAndGiveASmallProfile() {
    FakeCluster cluster = new FakeCluster(1_000, Map.of());
    List<Map<String, Integer>> tasks = new ArrayList<>(Collections.nCopies(Rounds.MAX_TASKS / 5, Map.of("enrich", 1_000)));
    tasks.set(0, Map.of("reconcile", 40_000));
    cluster.run("wide", tasks);
    Result result = cluster.finish();
    assertThat(of(result, "tasks", "reconcile").at(0.5).gain()).isCloseTo(0.5, within(0.005));
    assertThat(of(result, "tasks", "enrich").verdict()).isEqualTo(Verdict.NO_EFFECT);
    assertThat(cluster.longestMessage).isLessThan(2_000);
    assertThat(cluster.entries).hasSizeLessThan(20);
  }

  @Test
  void aStragglersLineIsFoundAmongManyThatTakeMoreTime() {
    FakeCluster cluster = new FakeCluster(100, Map.of());
    Map<String, Integer> usual = new HashMap<>();
    for (int step = 0; step < 30; step++) {
      usual.put("step" + step, 10);
    }
    List<Map<String, Integer>> tasks = new ArrayList<>(Collections.nCopies(100, usual));
    tasks.set(0, Map.of("reconcile", 900));
    for (int run = 0; run < 4; run++) {
      cluster.run("wide", tasks);
    }
    assertThat(cluster.orders.get(3).probes().keySet()).anyMatch(target -> target.method().equals("reconcile"));
    assertThat(of(cluster.finish(), "tasks", "reconcile").at(0.5).gain()).isCloseTo(0.5, within(0.005));
  }

  private static void repeat(FakeCluster cluster, int runs) {
    for (int run = 0; run < runs; run++) {
      cluster.run("daily", SKEWED);
    }
  }

  private static long experiments(FakeCluster cluster) {
    return cluster.entries.stream().filter(Experiment.class::isInstance).count();
  }
}
