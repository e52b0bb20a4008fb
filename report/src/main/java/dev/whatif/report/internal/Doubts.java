package dev.whatif.report.internal;

import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verification;
import java.util.ArrayList;
import java.util.List;

/** The reasons to trust a result less, in plain words. */
public final class Doubts {
  private Doubts() {}

  /** The doubts about the runs as a whole. Those about one point are in its caveat. */
  public static List<String> about(Result result, Details details) {
    List<String> doubts = new ArrayList<>(Words.notes(result));
    if (!Words.hasRanking(result)) {
      return doubts;
    }
    if (!result.settled() && !Words.isImported(result.runs())) {
      doubts.add("The ranking is " + (int) (100 * result.progress()) + "% settled: a longer run would narrow the intervals, "
          + "and may reorder targets whose intervals overlap.");
    }
    if (result.gcShare() >= 0.05) {
      doubts.add("Garbage collection took " + Words.share(result.gcShare()) + " of the run. It is never sped up, so a change "
          + "that allocates less can gain more than is predicted.");
    }
    if (details.disturbedShare() >= 0.2) {
      doubts.add("The collector or a busy machine stopped the program during " + Words.share(details.disturbedShare())
          + " of the experiments. Those pauses are taken out, but add noise.");
    }
    Details.Coverage coverage = details.coverage();
    if (coverage != null && coverage.tried() < 0.5) {
      doubts.add("The targets that were tried hold only " + Words.share(coverage.tried()) + " of the sampled time, so the best "
          + "opportunity may be missing. " + (coverage.untried() > 0.25 ? "Run for longer." : "Widen the scope."));
    }
    if (details.unfinishedRuns() > 0) {
      doubts.add(Words.count(details.unfinishedRuns(), "run") + " did not end normally, or had not ended yet. "
          + "Every finished experiment is used.");
    }
    for (Verification each : result.verifications()) {
      if (each.outcome() == Verification.Outcome.DISAGREE) {
        doubts.add("A real slowdown of " + Place.of(each.target()).label() + " did not cost what was predicted, so virtual "
            + "speedup is not trusted for it.");
      }
    }
    return doubts;
  }
}
