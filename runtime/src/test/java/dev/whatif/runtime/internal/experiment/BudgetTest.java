package dev.whatif.runtime.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  private static final long EXPERIMENT = 100 * Ticker.MILLISECOND;

  /** The share of the progress that is lost, with one visit a nanosecond when the program is left alone. */
  private static double loss(double bound, double trueCost, double knownCost) {
    Budget budget = new Budget(bound, 0);
    long now = 0;
    long visits = 0;
    while (now < 60 * Ticker.SECOND) {
      now += EXPERIMENT;
      visits += (long) ((1 - trueCost) * EXPERIMENT);
      long rest = budget.spend((long) (knownCost * EXPERIMENT), now, visits);
      budget.rested(rest, rest);
      now += rest;
      visits += rest;
    }
    return 1 - visits / (double) now;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.1, 0.5})
  void holdsAlsoWhenHooksCostMoreThanIsKnown(double known) {
    assertThat(loss(0.05, 0.5, known)).isBetween(0.025, 0.05);
  }

  @Test
  void neverRestsWithoutABound() {
    assertThat(loss(Double.POSITIVE_INFINITY, 0.5, 0.5)).isEqualTo(0.5);
  }
}
