package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.profile.Options;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.experiment.BatchStudy;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.LiveStudy;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.SurveyStudy;
import dev.whatif.runtime.internal.group.Company;
import dev.whatif.runtime.internal.program.Scope;
import dev.whatif.runtime.internal.suggest.GuessingStudy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the study that the options call for. */
final class Studies {
  private Studies() {}

  /** A new study. For a batch job, {@code earlier} holds the surveys of this build's earlier runs. */
  static Study of(Bench bench, Scope scope, List<Survey> earlier, @Nullable Company company) {
    Options options = bench.options();
    if (options.surveyOnly()) {
      return new SurveyStudy(bench);
    }
    Study member = company == null ? null : company.study(bench);
    if (member != null) {
      return member;
    }
    if (options.runs() > 0) {
      return new BatchStudy(bench, earlier);
    }
    return GuessingStudy.ifNeeded(bench, scope::contains, () -> new LiveStudy(bench));
  }

  /** Whether the study may be cut short at any moment and then be conducted again or replaced, as live control needs. */
  static boolean isReplaceable(Study study) {
    return study instanceof LiveStudy || study instanceof GuessingStudy || study instanceof SurveyStudy;
  }
}
