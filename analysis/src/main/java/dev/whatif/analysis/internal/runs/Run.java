package dev.whatif.analysis.internal.runs;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunId;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What tells one run from another, in a size that does not grow with its length. */
public final class Run {
  private static final int MAX_CLASSES = 1_000;

  final RunStart start;
  final Rates rates = new Rates();
  final Times times = new Times();
  final Map<String, String> loaded = new HashMap<>();
  /** Where its entries begin and end among those of all runs. */
  final long firstPosition;
  long lastPosition;
  /** Its label in a group of JVMs, once an entry has shown it. */
  String process = "";
  /** Whether it is one timed run of a batch job. */
  boolean isBatchWindow;
  boolean measured;
  private final UnaryOperator<Target> shared;

  /** {@code shared} gives the one copy of a target that is kept. */
  public Run(RunStart start, long position, UnaryOperator<Target> shared) {
    this.start = start;
    this.shared = shared;
    firstPosition = position;
  }

  /** Adds one of the run's entries. */
  public void add(Entry entry, long position) {
    lastPosition = position;
    if (entry instanceof Survey survey) {
      measured |= survey.cpuNanos() > 0 || !survey.shares().isEmpty();
      times.add(survey, shared);
      survey.shares().stream().findAny().ifPresent(share -> process = share.target().process());
      survey.loaded().forEach((name, digest) -> {
        if (loaded.size() < MAX_CLASSES || loaded.containsKey(name)) {
          loaded.put(name.intern(), digest.intern());
        }
      });
    } else if (entry instanceof Experiment experiment) {
      add(experiment);
    }
  }

  private void add(Experiment experiment) {
    isBatchWindow = !measured && experiment.windows().size() == 1
        && experiment.windows().get(0).readings().stream().anyMatch(reading -> reading.kind() == PointKind.RUN_TIME);
    measured = true;
    Target target = experiment.target();
    process = target == null ? process : target.process();
    for (Window window : experiment.windows()) {
      if (window.isBaseline()) {
        rates.add(window);
        if (target != null) {
          times.add(target, window, shared);
        }
      }
    }
  }

  String host() {
    return RunId.hostOf(start.run());
  }
}
