package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.BatchStudy;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.JvmMeters;
import dev.whatif.runtime.internal.experiment.LiveStudy;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Surveyor;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.launch.JitDirectives;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.program.Program;
import dev.whatif.runtime.internal.program.Scope;
import dev.whatif.runtime.internal.suggest.GuessingStudy;
import dev.whatif.runtime.internal.survey.Sampler;
import dev.whatif.runtime.internal.survey.Samplers;
import dev.whatif.runtime.internal.survey.Tally;
import dev.whatif.runtime.internal.threads.AgentThread;
import dev.whatif.runtime.internal.threads.JvmMachine;
import dev.whatif.runtime.internal.threads.Listener;
import dev.whatif.runtime.internal.threads.SelfTest;
import dev.whatif.runtime.internal.threads.VirtualThreads;
import dev.whatif.runtime.internal.threads.WaitSurvey;
import dev.whatif.runtime.internal.weave.Weaver;
import dev.whatif.speedup.SharedClock;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The agent's life in one JVM. Whatever goes wrong, it says so once and the program runs on. */
public final class Session {
  /** Each state leads only to later ones. */
  private enum State {
    /** Hooks are going in; nothing is measured yet. */
    STARTING,
    /** Surveys and experiments run. */
    ACTIVE,
    /** The profile is complete, and the hooks do nothing. */
    FINISHED,
    /** Something failed, and the hooks do nothing. */
    DISABLED
  }

  /** The longest that the JVM's exit waits for the profile's last lines. */
  private static final long EXIT_PATIENCE_MILLIS = 5_000;

  private final Options options;
  private final Instrumentation instrumentation;
  private final Ticker ticker;
  private final String run = Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + '-' + ProcessHandle.current().pid();
  private final Program program = Program.detect();
  private final Scope scope;
  private final Points points = new Points();
  private final SharedClock clock = new SharedClock(new JvmMachine());
  private final VirtualThreads virtualThreads = new VirtualThreads();
  private final WaitSurvey waitSurvey;
  private final Listener listener;
  private final Weaver weaver;
  private final Thread conductor = new AgentThread("experiments", this::live);
  private final CountDownLatch started = new CountDownLatch(1);
  private final AtomicReference<State> state = new AtomicReference<>(State.STARTING);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  /** The JVM's own, since the program may replace {@code System.err}. */
  private final PrintStream errors = System.err;

  public Session(Options options, Instrumentation instrumentation) {
    this.options = options;
    this.instrumentation = instrumentation;
    ticker = new Ticker(options.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE));
    scope = Scope.of(program, options.scope(), options.exclude());
    waitSurvey = new WaitSurvey(scope::contains);
    listener = new Listener(clock, points, waitSurvey, virtualThreads, this::fail);
    weaver = new Weaver(instrumentation, options, scope::contains, points::idOf);
  }

  /** Does what must precede the program's first class, and leaves the rest to the agent's thread. */
  public void start() throws ClassNotFoundException, InterruptedException {
    SelfTest.loadClasses();
    weaver.install();
    WhatifHooks.listener = listener;
    Runtime.getRuntime().addShutdownHook(new AgentThread("exit", this::exit));
    // With no memory left even the last message can fail, and the program's own handler might then end the JVM.
    conductor.setUncaughtExceptionHandler((thread, error) -> {});
    conductor.start();
    if (options.runs() > 0) {
      started.await();
    }
  }

  private void live() {
    try (ProfileWriter writer = ProfileWriter.open(options.output())) {
      try {
        profile(writer);
      } catch (Throwable e) {
        fail(e);
      }
      Throwable cause = failure.get();
      if (cause != null) {
        writer.append(new Note(run, "The agent stopped early: " + Failures.describe(cause)));
      }
    } catch (IOException e) {
      fail(unwritable(e));
    } catch (Throwable e) {
      fail(e);
    } finally {
      started.countDown();
      switchOff();
      instrumentation.removeTransformer(weaver);
      Throwable cause = failure.get();
      if (cause != null) {
        errors.println("whatif: stopped profiling, and the program runs on: " + Failures.describe(cause));
      }
    }
  }

  private void profile(ProfileWriter writer) throws IOException, ReflectiveOperationException {
    try (Sampler sampler = Samplers.open(options.backend(), AgentThread::is, virtualThreads::recent)) {
      Analysis analysis = new Analysis();
      Tally tally = new Tally(scope::contains, options.mode());
      Bench bench = new Bench(run, options, clock, points, weaver, new Surveyor(run, sampler, waitSurvey, tally),
          new JvmMeters(), ticker, analysis, entry -> record(entry, writer, analysis));
      RunStart facts = new RunStart(run, System.currentTimeMillis(), program.name(), program.build(),
          Runtime.version().toString(), Runtime.getRuntime().availableProcessors(), sampler.name(), options.mode(),
          options.seed(), scope.describe());
      List<Survey> earlier = options.runs() > 0 ? readEarlierRuns(facts.build(), analysis) : List.of();
      bench.journal().accept(facts);
      List<String> notes = new ArrayList<>(study(bench, earlier));
      if (failure.get() != null) {
        return;
      }
      notes.addAll(0, weaver.problems());
      String whyNotPerf = Samplers.whyNotPerf(sampler);
      if (whyNotPerf != null) {
        notes.add("The timer backend was used, since " + whyNotPerf);
      }
      if (!tally.classesWithoutLines().isEmpty()) {
        notes.add("Whole methods were tried in classes that have no line numbers, such as " + tally.classesWithoutLines().get(0)
            + ". Compile with -g for lines.");
      }
      for (String note : notes) {
        bench.journal().accept(new Note(run, note));
      }
      bench.journal().accept(new RunEnd(run, ticker.now(), bench.meters().gcNanos()));
    }
  }

  private List<String> study(Bench bench, List<Survey> earlier) {
    if (!ticker.wasStopped()) {
      JitDirectives.apply();
      weaver.hookLoadedClasses();
      SelfTest.run(listener);
    }
    Study study = options.runs() > 0 ? new BatchStudy(bench, earlier)
        : GuessingStudy.ifNeeded(bench, scope::contains, () -> new LiveStudy(bench));
    state.compareAndSet(State.STARTING, State.ACTIVE);
    started.countDown();
    try {
      study.conduct();
    } catch (Ticker.Stopped over) {
      // The program is ending, the time is up, or a hook has failed.
    }
    if (!state.compareAndSet(State.ACTIVE, State.FINISHED)) {
      return List.of();
    }
    switchOff();
    return study.conclude();
  }

  /** Adds this build's earlier runs to the analysis, and returns their surveys. */
  private List<Survey> readEarlierRuns(String build, Analysis analysis) throws IOException {
    Set<String> runs = new HashSet<>();
    List<Survey> surveys = new ArrayList<>();
    ProfileReader.read(options.output(), entry -> {
      if (entry instanceof RunStart start && start.build().equals(build) && start.mode() == options.mode()
          && start.scope().equals(scope.describe())) {
        runs.add(start.run());
      }
      if (runs.contains(entry.run())) {
        analysis.add(entry);
        if (entry instanceof Survey survey) {
          surveys.add(survey);
        }
      }
    });
    return surveys;
  }

  private void record(Entry entry, ProfileWriter writer, Analysis analysis) {
    try {
      writer.append(entry);
    } catch (IOException e) {
      throw unwritable(e);
    }
    analysis.add(entry);
  }

  private static UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write the profile: " + cause.getMessage(), cause);
  }

  private void switchOff() {
    WhatifHooks.listener = null;
    WhatifHooks.experimenting = null;
    WhatifHooks.armed = 0;
    clock.idle();
  }

  /** May run on any of the program's threads, under any lock, so it leaves the talking to the agent's thread. */
  private void fail(Throwable cause) {
    WhatifHooks.listener = null;
    WhatifHooks.experimenting = null;
    if (failure.compareAndSet(null, cause)) {
      state.set(State.DISABLED);
      ticker.stop(conductor);
    }
  }

  private void exit() {
    ticker.stop(conductor);
    try {
      conductor.join(EXIT_PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
