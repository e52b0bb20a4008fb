package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.profile.Entry;
import dev.whatif.profile.RunId;
import dev.whatif.profile.RunStart;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds in a profile the series that a batch job's run continues. Other runs may have had another input, which nothing in the
 * profile gives away, so neither their surveys nor their times are of use to this one.
 */
final class BatchSeries implements Consumer<Entry> {
  private final RunStart own;
  private final int length;
  private final Set<String> runs = new HashSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private String latest = "";

  /** With no name, a series is called after its first run, and ends after this many. A length of 1 sets no end. */
  BatchSeries(RunStart own, int length) {
    this.own = own;
    this.length = length;
  }

  @Override
  public void accept(Entry entry) {
    if (entry instanceof RunStart start && isSameJob(start)) {
      if (own.series().isEmpty() && start.series().equals(start.run())) {
        latest = start.series();
        runs.clear();
        entries.clear();
      }
      if (!start.series().isEmpty() && start.series().equals(own.series().isEmpty() ? latest : own.series())) {
        runs.add(start.run());
      }
    }
    if (runs.contains(entry.run())) {
      entries.add(entry);
    }
  }

  private boolean isSameJob(RunStart other) {
    return other.program().equals(own.program()) && other.build().equals(own.build()) && other.mode() == own.mode()
        && other.scope().equals(own.scope()) && other.facts().equals(own.facts())
        && RunId.hostOf(other.run()).equals(RunId.hostOf(own.run()));
  }

  private boolean beginsAnew() {
    return own.series().isEmpty() && (runs.isEmpty() || (length > 1 && runs.size() >= length));
  }

  String name() {
    return beginsAnew() ? own.run() : own.series().isEmpty() ? latest : own.series();
  }

  /** What the series' runs have written so far. */
  List<Entry> earlier() {
    return beginsAnew() ? List.of() : entries;
  }
}
