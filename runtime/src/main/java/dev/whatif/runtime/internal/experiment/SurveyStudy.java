package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import java.util.List;

/** Takes an ordinary profile and nothing else: no probe is armed and nothing is delayed. Needs no progress point. */
public final class SurveyStudy implements Study {
  private static final long FIRST_NANOS = Ticker.SECOND;
  private static final long LONGEST_NANOS = 10 * Ticker.SECOND;

  private final Bench bench;
  private boolean sampled;

  public SurveyStudy(Bench bench) {
    this.bench = bench;
  }

  /** Short stretches give an early answer, and long ones a small profile. */
  @Override
  public void conduct() throws Ticker.Stopped {
    while (true) {
      bench.surveyor().start();
      bench.surveyor().watch(bench.ticker(), Math.min(LONGEST_NANOS, FIRST_NANOS + bench.ticker().now() / 10));
      endSurvey();
    }
  }

  @Override
  public List<String> conclude() {
    endSurvey();
    return List.of(sampled ? "--survey-only ran no experiments: an ordinary profile shows where time goes, not what would pay."
        : Problems.emptyScope(bench));
  }

  private void endSurvey() {
    if (bench.surveyor().isSurveying()) {
      Survey survey = bench.surveyor().stop();
      sampled |= !survey.shares().isEmpty();
      bench.journal().accept(survey);
    }
  }
}
