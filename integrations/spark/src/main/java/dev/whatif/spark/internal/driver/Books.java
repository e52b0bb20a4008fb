package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.Options;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunId;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.runtime.internal.tasks.SourceFiles;
import dev.whatif.spark.internal.replay.Replay;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Turns rounds into a profile's entries. Its lock guards the rounds and the schedule too, but is not held for a replay. */
final class Books {
  private static final int MAX_NOTES = 50;

  final Rounds rounds;

  private final Options options;
  private final Application application;
  private final Consumer<Entry> profile;
  private final LongSupplier ticks;
  private final long epochMillis = System.currentTimeMillis();
  private final String run = RunId.next();
  private final SurveySum surveys = new SurveySum();
  private final Schedule schedule;
  private final WholeRun whole;
  private final Doubts doubts = new Doubts();
  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable String backend;
  private boolean begun;

  /** {@code ticks} gives the time since the start. */
  Books(Options options, Application application, Consumer<Entry> profile, LongSupplier ticks) {
    this.options = options;
    this.application = application;
    this.profile = profile;
    this.ticks = ticks;
    schedule = new Schedule(options, surveys::callbacksOf);
    rounds = new Rounds(schedule, ticks);
    whole = new WholeRun(options.speedups());
  }

  synchronized void add(Report report) {
    backend = backend == null ? report.backend() : backend;
    Survey survey = report.survey();
    if (survey != null) {
      surveys.add(survey);
    }
    report.notes().forEach(this::note);
    rounds.add(report);
  }

  synchronized void note(String text) {
    if (notes.size() < MAX_NOTES) {
      notes.add(text);
    }
  }

  /** Settles the rounds whose reports are in, or have been awaited for this long. For one thread. */
  void settle(long patienceNanos) {
    for (Round round; (round = poll(patienceNanos)) != null; ) {
      Replay replay = new Replay(round.timeline());
      RepeatedJob job = round.job;
      if (job != null && round.order.activity() == Order.Activity.EXPERIMENT) {
        settleWindow(round, replay, job);
      } else if (!round.tasks.isEmpty()) {
        settleSurvey(round, replay);
      }
    }
  }

  private synchronized @Nullable Round poll(long patienceNanos) {
    return rounds.poll(patienceNanos);
  }

  private void settleSurvey(Round round, Replay replay) {
    Savings savings = new Reckoning(round, replay).at(options.speedups());
    whole.add(round, savings.nanos(), savings);
    doubts.surveyed(round, replay);
    if (round.job != null) {
      synchronized (this) {
        round.job.surveyed(round, savings);
      }
    }
  }

  private void settleWindow(Round round, Replay replay, RepeatedJob job) {
    List<Report.End> ends = round.tasks.values().stream().map(task -> round.seen(task).end).filter(Objects::nonNull).toList();
    long targetNanos = ends.stream().mapToLong(Report.End::targetNanos).sum();
    long real = replay.nanosWith(replay.lengths(round::undisturbedNanos));
    long virtual = replay.nanosWith(replay.lengths(task -> {
      Report.End end = round.seen(task).end;
      return round.undisturbedNanos(task) - (end == null ? 0 : end.delayNanos());
    }));
    double speedup = round.order.speedup();
    long delay = Math.max(real - virtual, Work.reach(speedup, (double) targetNanos, (double) real));
    List<Window> windows;
    synchronized (this) {
      // Without whatif the run would have taken between its virtual and its real length.
      whole.add(round, Math.max(virtual, Math.min(real, job.latest().nanos())), job.latest());
      boolean usable = round.isClean() && job.ranAsUsual(round);
      if (!usable) {
        doubts.spoiled();
      }
      windows = job.settle(usable ? round.work().in(schedule.suffixOf(job), speedup, virtual, delay, targetNanos) : null);
    }
    if (!windows.isEmpty()) {
      write(round.order.target(), windows);
    }
  }

  /** Writes what concerns the application as a whole. */
  synchronized void conclude() {
    write(surveys.total(run));
    List<String> sentences = new ArrayList<>(notes);
    Doubts.reasonToWithhold(whole.lockShare()).ifPresentOrElse(sentences::add, () -> whole.forEachExperiment(this::write));
    if (!whole.hasTasks()) {
      sentences.add("No task finished while whatif watched.");
    } else if (backend != null && surveys.isEmpty()) {
      sentences.add("The scope (" + String.join(", ", options.scope()) + ") holds no samples: the tasks spent no time in it."
          + " Name the packages to profile in " + Settings.PREFIX + "scope.");
    }
    if (rounds.wasOverrun()) {
      sentences.add("Profiling ended early, since tasks finished faster than the driver could replay them. Fewer "
          + Settings.PREFIX + "speedups need fewer replays.");
    }
    sentences.addAll(doubts.sentences(whole.idleShare()));
    sentences.forEach(sentence -> write(new Note(run, sentence)));
    write(new RunEnd(run, ticks.getAsLong(), 0));
  }

  private void write(@Nullable Target target, List<Window> windows) {
    String file = target == null ? null : SourceFiles.of(target.className(), application.loader());
    write(new Experiment(run, target, file, ticks.getAsLong(), windows));
  }

  private void write(Entry entry) {
    if (!begun) {
      begun = true;
      profile.accept(start());
    }
    profile.accept(entry);
  }

  /** Written late, since only the executors know the backend. */
  private synchronized RunStart start() {
    List<String> scope = new ArrayList<>(options.scope());
    options.exclude().forEach(excluded -> scope.add("not " + excluded));
    return new RunStart(run, epochMillis, application.name(), application.build(), Runtime.version().toString(), rounds.slots(),
        Objects.requireNonNullElse(backend, "none"), options.mode(), options.seed(), scope, options.facts(), options.series());
  }
}
