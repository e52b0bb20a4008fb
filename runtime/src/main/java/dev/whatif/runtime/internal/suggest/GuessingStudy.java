package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Note;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Studies a program by the best suggestion, for as long as that holds and the program reaches no progress point of its own. */
public final class GuessingStudy implements Study {
  private static final long POLL_NANOS = 10 * Ticker.MILLISECOND;
  /** How long the program's own points get to show up: longer if it has the API at hand. */
  private static final long PATIENCE_NANOS = Ticker.SECOND / 2;
  private static final long API_PATIENCE_NANOS = 3 * Ticker.SECOND;
  /** A doubtful choice is made only when nothing better has come up for this long. */
  private static final long DOUBT_NANOS = 4 * Ticker.SECOND;
  /** The rest between two rounds, as a share of the search so far, so that an idle service is left mostly alone. */
  private static final double REST = 0.1;
  private static final long MAX_REST_NANOS = 20 * Ticker.SECOND;

  private final Bench bench;
  private final Ticker ticker;
  private final Predicate<String> scope;
  private final Supplier<Study> studies;
  private Study study;
  private @Nullable Scout scout;
  private @Nullable Suggestion choice;
  /** How long a choice is kept whatever happens. It doubles whenever another look ends at the same method. */
  private long tenureNanos = Ticker.SECOND;

  private GuessingStudy(Bench bench, Predicate<String> scope, Supplier<Study> studies) {
    this.bench = bench;
    this.scope = scope;
    this.studies = studies;
    ticker = bench.ticker();
    study = studies.get();
  }

  /** The study that the options call for. A new one of {@code studies} begins whenever the progress point changes. */
  public static Study ifNeeded(Bench bench, Predicate<String> scope, Supplier<Study> studies) {
    Options options = bench.options();
    if (options.suggest()) {
      return new SuggestingStudy(bench, scope);
    }
    return options.namesPoints() ? studies.get() : new GuessingStudy(bench, scope, studies);
  }

  @Override
  public void conduct() throws Ticker.Stopped {
    while (!reachedOwnPoint()) {
      try {
        ticker.abandonWhen(this::reachedOwnPoint);
        awaitOwnPoint();
        studyBy(search());
        return;
      } catch (Ticker.Stopped stopped) {
        if (choice != null && (!ticker.isOver() || ticker.isOnlyInterrupted())) {
          bench.disarm();
          study.conclude();
          study = studies.get();
        }
        if (ticker.isOver()) {
          throw stopped;
        }
      } finally {
        ticker.abandonWhen(() -> false);
        bench.surveyor().tally().showTo((stack, cpu, wait) -> {});
      }
    }
    if (scout != null) {
      scout.withdraw();
    }
    if (choice != null) {
      note("The program then reached a progress point of its own, which took the place of " + choice.spec() + ".");
    }
    study.conduct();
  }

  @Override
  public List<String> conclude() {
    List<String> notes = new ArrayList<>(study.conclude());
    if (scout != null && choice == null && !reachedOwnPoint()) {
      notes.add("whatif looked for a progress point by itself until the run ended. " + Scout.NOTHING_FOUND);
    }
    return notes;
  }

  private boolean reachedOwnPoint() {
    return bench.points().anyVisited();
  }

  private void awaitOwnPoint() throws Ticker.Stopped {
    sleepUntil(PATIENCE_NANOS);
    if (!bench.points().marked().isEmpty() || ClassLoader.getSystemResource("dev/whatif/Progress.class") != null) {
      sleepUntil(API_PATIENCE_NANOS);
    }
  }

  /** In short sleeps, so that a point of the program's own ends it soon. */
  private void sleepUntil(long end) throws Ticker.Stopped {
    while (ticker.now() < end) {
      ticker.sleep(POLL_NANOS);
    }
  }

  private Standing search() throws Ticker.Stopped {
    Scout fresh = new Scout(bench, scope);
    if (scout != null) {
      scout.withdraw();
    }
    scout = fresh;
    long start = ticker.now();
    while (true) {
      List<Suggestion> ranked = fresh.watch();
      long searched = ticker.now() - start;
      // A program that never stops changing gets the best so far.
      boolean sure = fresh.isComplete() || searched > 2 * DOUBT_NANOS;
      if (!ranked.isEmpty() && sure && (ranked.get(0).isConvincing() || searched > DOUBT_NANOS)) {
        announce(ranked);
        return new Standing(ranked.get(0), fresh.adopt(ranked.get(0)), ticker.now());
      }
      if (searched > DOUBT_NANOS) {
        sleepUntil(ticker.now() + Math.min(MAX_REST_NANOS, (long) (REST * searched)));
      }
    }
  }

  private void studyBy(Standing standing) throws Ticker.Stopped {
    long keptUntil = ticker.now() + tenureNanos;
    bench.surveyor().tally().showTo(standing);
    ticker.abandonWhen(() -> reachedOwnPoint() || (standing.isLost(ticker.now()) && ticker.now() > keptUntil));
    study.conduct();
  }

  private void announce(List<Suggestion> ranked) {
    Suggestion best = ranked.get(0);
    Suggestion before = choice;
    choice = best;
    if (before != null && before.spec().equals(best.spec())) {
      tenureNanos *= 2;
      return;
    }
    tenureNanos = Ticker.SECOND;
    String why = before == null ? "No progress point was named or reached" : "The work moved away from " + before.spec();
    String others = ranked.stream().skip(1).map(each -> "\n  " + each.option() + "  # " + each.evidence())
        .collect(Collectors.joining());
    note(why + ", so whatif chose " + best.spec() + " (" + best.evidence() + ").\n  The ranking holds only if that is the"
        + " program's unit of work. If not, name a point with --progress or --latency" + (others.isEmpty() ? "." : ", such as:")
        + others);
  }

  private void note(String text) {
    bench.journal().accept(new Note(bench.run(), text));
  }
}
