package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a session, on the thread that experiments. */
public interface Onlooker {
  /** The run's first entry has been written, and the classes that are already loaded get their hooks next. */
  default void began(Bench bench) {}

  /** A study of its own, in place of the one that the options call for. */
  default @Nullable Study study(Bench bench) {
    return null;
  }

  /** An entry has been written and added to the analysis. */
  default void recorded(Entry entry, Analysis analysis) {}

  /** Sentences for the report, when the experiments are over. */
  default List<String> conclude() {
    return List.of();
  }
}
