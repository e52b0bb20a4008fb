package dev.whatif.analysis;

import java.util.DoubleSummaryStatistics;
import java.util.function.LongFunction;

/** Compares the curves of many seeded simulations with their truth, in points. */
final class Score {
  private final DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics biases = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics widths = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics holds = new DoubleSummaryStatistics();
  int falseVerdicts;
  int wrongWinners;

  /** Error and bias count only lines that have a gain. The first line must be the best. */
  Score(int seeds, LongFunction<Simulation> simulate) {
    for (int seed = 0; seed < seeds; seed++) {
      Simulation simulation = simulate.apply(seed);
      double dilution = 1 - simulation.analysis.result().gcShare();
      wrongWinners += simulation.point().opportunities().get(0).target().line() == 1 ? 0 : 1;
      for (Opportunity opportunity : simulation.point().opportunities()) {
        Simulation.Line line = simulation.lines.get(opportunity.target());
        boolean matters = line.truth().applyAsDouble(0.75) != 0;
        boolean claimed = opportunity.verdict() == Verdict.GAIN || opportunity.verdict() == Verdict.CONTENTION;
        falseVerdicts += claimed && !matters ? 1 : 0;
        for (Gain entry : opportunity.curve()) {
          double truth = dilution * line.truth().applyAsDouble(entry.speedup());
          holds.accept(entry.low() <= truth && truth <= entry.high() ? 100 : 0);
          widths.accept(200 * entry.margin());
          if (matters) {
            errors.accept(100 * Math.abs(entry.gain() - truth));
            biases.accept(100 * (entry.gain() - truth));
          }
        }
      }
    }
  }

  double error() {
    return errors.getAverage();
  }

  double bias() {
    return biases.getAverage();
  }

  double width() {
    return widths.getAverage();
  }

  double hold() {
    return holds.getAverage();
  }
}
