package dev.whatif.spark.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private final List<Stage> stages = new ArrayList<>();
  private final Map<Stage.Id, Long> completed = new HashMap<>();
  private final List<Task> tasks = new ArrayList<>();
  private final Map<String, Executor> executors =
      new HashMap<>(Map.of("a", new Executor(1, 0, Executor.NEVER), "b", new Executor(1, 0, Executor.NEVER)));

  @Test
  void onlyTheLastTaskOfAStageMatters() {
    stage(0, 0, 100);
    task(0, "a", 0, 100);
    task(0, "b", 0, 70);
    Replay replay = replay(100);
    assertThat(replay.nanosWith(new long[] {100, 10})).isEqualTo(100);
    assertThat(replay.nanosWith(new long[] {80, 70})).isEqualTo(80);
    assertThat(replay.nanosWith(new long[] {10, 70})).isEqualTo(70);
  }

  @Test
  void aSlotThatIsFreeEarlierTakesAnothersTasks() {
    stage(0, 0, 100);
    task(0, "a", 0, 100);
    for (int i = 0; i < 4; i++) {
      task(0, "b", 20 * i, 20 * i + 20);
    }
    assertThat(replay(100).nanosWith(new long[] {20, 20, 20, 20, 20})).isEqualTo(60);
  }

  @Test
  void tasksThatWaitedForTheirExecutorStayThere() {
    stage(0, 0, 90);
    task(0, "a", 0, 10);
    for (int i = 0; i < 3; i++) {
      task(0, "b", 30 * i, 30 * i + 30);
    }
    Replay replay = replay(90);
    assertThat(replay.misfitNanos()).isZero();
    assertThat(replay.nanosWith(new long[] {10, 15, 15, 15})).isEqualTo(45);
  }

  @Test
  void theDriversTimeAroundStagesIsNotSpedUp() {
    stage(0, 5, 55);
    task(0, "a", 10, 50);
    stage(1, 70, 100, 0);
    task(1, "a", 75, 95);
    assertThat(replay(110).nanosWith(new long[] {0, 0})).isEqualTo(50);
  }

  @Test
  void aJoinWaitsForTheSlowerOfTwoOverlappingStages() {
    stage(0, 0, 100);
    stage(1, 0, 80);
    task(0, "a", 0, 100);
    task(1, "b", 0, 80);
    stage(2, 100, 120, 0, 1);
    task(2, "a", 100, 120);
    Replay replay = replay(120);
    assertThat(replay.nanosWith(new long[] {100, 10, 20})).isEqualTo(120);
    assertThat(replay.nanosWith(new long[] {10, 80, 20})).isEqualTo(100);
  }

  @Test
  void anExecutorTakesTasksOnlyWhileItIsThere() {
    executors.put("b", new Executor(1, 40, 60));
    stage(0, 0, 120);
    task(0, "a", 0, 30);
    task(0, "a", 30, 60);
    task(0, "b", 40, 60);
    task(0, "a", 60, 90);
    task(0, "a", 90, 120);
    Replay replay = replay(120);
    assertThat(replay.misfitNanos()).isZero();
    assertThat(replay.nanosWith(new long[] {5, 5, 5, 5, 5})).isEqualTo(25);
  }

  private void stage(int number, long submitted, long end, Integer... parents) {
    stages.add(new Stage(new Stage.Id(number, 0), number, List.of(parents), submitted));
    completed.put(new Stage.Id(number, 0), end);
  }

  private void task(int stage, String executor, long launched, long finished) {
    tasks.add(new Task(tasks.size(), new Stage.Id(stage, 0), executor, launched, finished, true, 0));
  }

  private Replay replay(long end) {
    return new Replay(new Timeline(0, end, stages, completed, tasks, executors));
  }
}
