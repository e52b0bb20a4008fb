package dev.whatif.spark.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.runtime.internal.tasks.CoreTime;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoundsTest {
  private static final Stage.Id STAGE = new Stage.Id(0, 0);

  private long ticks;
  private final Rounds rounds =
      new Rounds(new Schedule(Settings.of(Map.of(), SettingsTest.SHOP).forDriver(), target -> Set.of()), () -> ticks);

  @Test
  void jobsThatOverlapShareARound() {
    assertThat(rounds.orderFor(0)).isNull();
    rounds.jobStarted(0, "left", 0, 0, 10);
    rounds.jobStarted(1, "right", 1, 1, 20);
    assertThat(rounds.orderFor(1)).isNotNull().isSameAs(rounds.orderFor(0));
    rounds.jobEnded(0, 30);
    assertThat(rounds.poll(0)).isNull();
    rounds.jobEnded(1, 50);
    Round round = rounds.poll(0);
    assertThat(round.timeline().nanos()).isEqualTo(40);
    assertThat(round.alone).isFalse();
  }

  @Test
  void reportsAreAwaitedOnlyForSoLong() {
    begin();
    rounds.taskEnded(task(1));
    rounds.jobEnded(0, 10);
    assertThat(rounds.poll(100)).isNull();
    ticks = 100;
    assertThat(rounds.poll(100).isClean()).isFalse();
  }

  @Test
  void aHugeRoundIsCut() {
    begin();
    for (int id = 0; id < Rounds.MAX_TASKS + 7; id++) {
      rounds.taskEnded(task(id));
    }
    assertThat(rounds.poll(0).tasks).hasSize(Rounds.MAX_TASKS);
    rounds.stop();
    assertThat(rounds.poll(0).tasks).hasSize(7);
    assertThat(rounds.isOver()).isTrue();
    assertThat(rounds.orderFor(0)).isSameAs(Order.STOP);
  }

  @Test
  void reportsReachTheRestOfACutRoundUnderTheOrderThatItsStageBeganWith() {
    begin();
    long order = rounds.orderFor(0).id();
    for (int id = 0; id < Rounds.MAX_TASKS + 2; id++) {
      rounds.taskEnded(task(id));
    }
    rounds.jobEnded(0, Rounds.MAX_TASKS + 2);
    report(order, 0);
    report(order, Rounds.MAX_TASKS);
    assertThat(rounds.poll(0).seen(task(0)).end).isNotNull();
    report(order, Rounds.MAX_TASKS + 1);
    assertThat(rounds.poll(0).isReported()).isTrue();
  }

  @Test
  void profilingEndsWhenTheReplaysFallTooFarBehind() {
    begin();
    for (int id = 0; id < 2 * Rounds.MAX_HELD_TASKS; id++) {
      rounds.taskEnded(task(id));
    }
    assertThat(rounds.wasOverrun()).isTrue();
    assertThat(rounds.orderFor(0)).isSameAs(Order.STOP);
    int held = 0;
    while (!rounds.isOver()) {
      held += rounds.poll(0).tasks.size();
    }
    assertThat(held).isEqualTo(Rounds.MAX_HELD_TASKS);
  }

  private void report(long order, long task) {
    Report.End end = new Report.End(order, task, 0, 1, 0, 0, CoreTime.UNKNOWN);
    rounds.add(new Report("perf", List.of(), List.of(end), null, List.of()));
  }

  private void begin() {
    rounds.jobStarted(0, "job", 0, 0, 0);
    rounds.stageSubmitted(new Stage(STAGE, 0, List.of(), 0));
  }

  private static Task task(int id) {
    return new Task(id, STAGE, "a", id, id + 1, true, 0);
  }
}
