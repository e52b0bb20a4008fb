package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.SuggestionNotes;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Only watches. Its notes are the last suggestions, since the first may belong to the program's start-up. */
final class SuggestingStudy implements Study {
  private final Bench bench;
  private final Scout scout;
  private final Lead lead = new Lead();
  private List<Suggestion> latest = List.of();

  SuggestingStudy(Bench bench, Predicate<String> scope) {
    this.bench = bench;
    scout = new Scout(bench, scope);
  }

  @Override
  public void conduct() throws Ticker.Stopped {
    while (!bench.options().untilSettled() || !lead.isSettled()) {
      long start = bench.ticker().now();
      long visits = ownVisits();
      List<Suggestion> ranked = scout.watch();
      lead.add(ownVisits() > visits ? List.of(SuggestionNotes.OWN_POINTS) : options(ranked, true), options(ranked, false),
          bench.ticker().now() - start);
      if (!ranked.isEmpty() && (scout.isComplete() || latest.isEmpty() || lead.isSettled())) {
        latest = ranked;
      }
    }
  }

  private long ownVisits() {
    return bench.points().marked().stream().mapToLong(Point::visits).sum();
  }

  private static List<String> options(List<Suggestion> ranked, boolean convincing) {
    return ranked.stream().filter(each -> each.isConvincing() == convincing).map(Suggestion::option).toList();
  }

  @Override
  public List<String> conclude() {
    List<String> notes = new ArrayList<>();
    if (lead.isSettled()) {
      notes.add(SuggestionNotes.SETTLED + " for " + lead.seconds() + " s.");
    }
    List<String> own = bench.points().marked().stream().filter(point -> point.visits() > 0).map(Point::name).toList();
    if (!own.isEmpty()) {
      notes.add(SuggestionNotes.OWN_POINTS + ", so whatif run needs no option: " + String.join(", ", own) + ".");
    }
    if (latest.isEmpty()) {
      notes.add(Scout.NOTHING_FOUND + " Put the program under load, watch for longer with --duration, name a line of its loop"
          + " as in --progress Main.java:42, or time a batch job with --runs.");
      return notes;
    }
    notes.add("These look like a unit of work, best first. To time one, give --latency in place of --progress.");
    int width = latest.stream().mapToInt(each -> each.option().length()).max().orElse(0);
    for (Suggestion each : latest) {
      notes.add(each.option() + " ".repeat(width - each.option().length()) + "  # " + each.evidence());
    }
    return notes;
  }
}
