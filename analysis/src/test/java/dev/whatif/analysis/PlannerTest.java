package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private final Simulation simulation = new Simulation(1, 0.02);
  private final Target small = simulation.critical(0.05);
  private final Target idle = simulation.irrelevant(0.7);
  private final Target large = simulation.critical(0.5);

  private long tries(Target target) {
    return simulation.plans.stream().filter(plan -> Objects.equals(plan.target(), target)).count();
  }

  @Test
  void everyTargetIsTriedEarlyLargestFirstWithAPlaceboAmongThem() {
    assertThat(simulation.experiments(4).plans).extracting(Plan::target).containsExactly(idle, null, large, small);
    assertThat(simulation.plans.get(0).speedups()).containsExactlyInAnyOrder(0.0, 0.25, 0.5, 0.75);
    assertThat(simulation.plans.get(0).speedups().indexOf(0.0)).isBetween(1, 2);
    assertThat(simulation.plans.get(1).speedups()).containsExactlyInAnyOrder(0.0, 0.25);
    assertThat(simulation.plans.get(3).speedups()).containsExactlyInAnyOrder(0.0, 0.75);
  }

  @Test
  void irrelevantTargetsAndPlacebosBecomeRareButReturn() {
    simulation.experiments(100).plans.clear();
    simulation.experiments(200);
    assertThat(tries(null)).isBetween(1L, 8L);
    assertThat(tries(idle)).isBetween(1L, tries(large) / 3);
    assertThat(simulation.planner.isSettled(idle)).isTrue();
  }

  @Test
  void anUntriedTargetUnsettlesTheRankingUntilItIsWithdrawn() {
    assertThat(simulation.experiments(200).analysis.result().settled()).isTrue();
    Target late = simulation.critical(0.2);
    assertThat(simulation.planner.isSettled(late)).isFalse();
    assertThat(simulation.analysis.result().settled()).isFalse();
    simulation.planner.withdraw(late);
    assertThat(simulation.experiments(20).analysis.result().settled()).isTrue();
    assertThat(tries(late)).isZero();
  }

  @Test
  void withNoSpeedupsNothingIsDelayed() {
    Planner planner = new Planner(new Analysis(), List.of(0.0), 1);
    planner.offer(large, 0.5);
    for (int i = 0; i < 10; i++) {
      assertThat(planner.next()).isEqualTo(new Plan(large, List.of(0.0, 0.0)));
    }
  }

  @Test
  void theSeedFixesThePlans() {
    Simulation again = new Simulation(1, 0.02);
    simulation.lines.values().forEach(line -> again.line(line.share(), line.truth()));
    assertThat(again.experiments(50).plans).isEqualTo(simulation.experiments(50).plans);
  }

  @Test
  void aBatchJobBeginsWithABaselineAndFindsItsTargetsInTheSurvey() {
    Analysis analysis = new Analysis();
    Planner planner = new Planner(analysis, Simulation.SPEEDUPS, 1);
    assertThat(planner.nextRun()).isEqualTo(new Plan(null, List.of(0.0)));
    analysis.add(new Survey("run", 100, 100, List.of(new Survey.Share(small, 10, 0), new Survey.Share(large, 60, 0))));
    assertThat(planner.nextRun()).isEqualTo(new Plan(large, List.of(0.0)));
  }
}
