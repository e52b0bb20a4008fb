package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.live.State;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunId;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.JvmMeters;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Surveyor;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.group.Company;
import dev.whatif.runtime.internal.launch.JitDirectives;
import dev.whatif.runtime.internal.meters.Meters;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.program.Dispatch;
import dev.whatif.runtime.internal.program.LoadedCode;
import dev.whatif.runtime.internal.program.Program;
import dev.whatif.runtime.internal.program.Scope;
import dev.whatif.runtime.internal.survey.Sampler;
import dev.whatif.runtime.internal.survey.Samplers;
import dev.whatif.runtime.internal.survey.Tally;
import dev.whatif.runtime.internal.survey.UnscopedWork;
import dev.whatif.runtime.internal.threads.AgentThread;
import dev.whatif.runtime.internal.threads.ContextListener;
import dev.whatif.runtime.internal.threads.JvmMachine;
import dev.whatif.runtime.internal.threads.Listener;
import dev.whatif.runtime.internal.threads.NativeWaits;
import dev.whatif.runtime.internal.threads.SelfTest;
import dev.whatif.runtime.internal.threads.VirtualThreads;
import dev.whatif.runtime.internal.threads.WaitSurvey;
import dev.whatif.runtime.internal.weave.Weaver;
import dev.whatif.speedup.SharedClock;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of the agent. Whatever goes wrong, it says so once and the program runs on. A JVM has one at a time. */
public final class Session {
  /** The longest that the JVM's exit waits for the profile's last lines. */
  private static final long EXIT_PATIENCE_MILLIS = 5_000;

  private final Options options;
  private final Instrumentation instrumentation;
  private final Ticker ticker;
  private final String run = RunId.next();
  private final Program program;
  private final Scope scope;
  private final Points points = new Points();
  private final SharedClock clock = new SharedClock(new JvmMachine());
  private final VirtualThreads virtualThreads = new VirtualThreads();
  private final WaitSurvey waitSurvey;
  private final Listener listener;
  private final Weaver weaver;
  private final LoadedCode loadedCode;
  private final ContextListener contexts;
  private final Thread conductor = new AgentThread("experiments", this::live);
  private final Thread exitHook = new AgentThread("exit", this::exit);
  private final Course course;
  private final Onlooker onlooker;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  /** The JVM's own, since the program may replace {@code System.err}. */
  private final PrintStream errors = System.err;
  private @Nullable Company company;

  public Session(Options options, Instrumentation instrumentation, Onlooker onlooker) {
    this.options = options;
    this.onlooker = onlooker;
    this.instrumentation = instrumentation;
    ticker = new Ticker(options.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE));
    course = new Course(options, ticker, conductor);
    program = options.main().isPresent() ? Program.detect().withMain(options.main().get()) : Program.detect();
    scope = Scope.of(program, options.scope(), options.exclude());
    waitSurvey = new WaitSurvey(scope::contains);
    listener = new Listener(clock, points, waitSurvey, virtualThreads, this::fail);
    weaver = new Weaver(instrumentation, options, scope::contains, points::idOf);
    loadedCode = new LoadedCode(scope::contains);
    contexts = new ContextListener(options, weaver.gates(), points, listener, this::fail);
  }

  /** Does what must precede the program's first class, and leaves the rest to the agent's thread. */
  public void start() throws ClassNotFoundException {
    SelfTest.loadClasses();
    if (!options.meters().isEmpty()) {
      Meters.install(options.meters(), points, listener);
    }
    if (options.runs() == 0) {
      weaver.postponeHooks();
    }
    loadedCode.install(instrumentation, Weaver::classFileOf);
    weaver.install();
    WhatifHooks.hasCodeInScope = new Dispatch(scope::contains, weaver.outlines());
    WhatifHooks.listener = listener;
    contexts.open();
    Runtime.getRuntime().addShutdownHook(exitHook);
    // With no memory left even the last message can fail, and the program's own handler might then end the JVM.
    conductor.setUncaughtExceptionHandler((thread, error) -> {});
    conductor.start();
    if (options.runs() > 0) {
      course.awaitStart();
    }
  }

  public Course course() {
    return course;
  }

  public Listener listener() {
    return listener;
  }

  /** Why the session is disabled, in one line; empty if it is not. */
  public String failure() {
    Throwable cause = failure.get();
    return cause == null ? "" : Failures.describe(cause);
  }

  /** Ends the run as the JVM's exit does. The state tells when the profile is complete. */
  public void stop() {
    ticker.stop(conductor);
  }

  /** Lets go of a session that is over, so that the JVM keeps nothing of it. */
  public void release(boolean restoreClasses) {
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException | SecurityException exitingOrForbidden) {
      return;
    }
    if (restoreClasses) {
      weaver.restoreClasses();
    }
  }

  private ProfileWriter openAfterStartUp() throws IOException {
    // A batch job is measured from its start, and waits for the agent.
    if (options.runs() == 0) {
      StartUp.await(ticker, points, weaver);
    }
    return ProfileWriter.open(options.output(), options.mayHaveCompany());
  }

  private void live() {
    try (ProfileWriter writer = openAfterStartUp()) {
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
      fail(Journal.unwritable(e));
    } catch (Throwable e) {
      fail(e);
    } finally {
      switchOff();
      instrumentation.removeTransformer(weaver);
      instrumentation.removeTransformer(loadedCode);
      Throwable cause = failure.get();
      course.enter(cause == null ? State.FINISHED : State.DISABLED);
      if (cause != null) {
        errors.println("whatif: stopped profiling, and the program runs on: " + Failures.describe(cause));
      }
    }
  }

  private void profile(ProfileWriter writer) throws IOException, ReflectiveOperationException {
    try (Sampler sampler = Samplers.open(options.backend(), AgentThread::is, virtualThreads::recent)) {
      Journal journal = new Journal(writer, onlooker, loadedCode);
      Tally tally = new Tally(scope::contains, weaver.outlines(), options.mode());
      tally.follow(contexts.contexts(), options.inclusive() && options.targets().isEmpty());
      UnscopedWork unscoped = new UnscopedWork(scope);
      if (options.targets().isEmpty()) {
        tally.leaveUnscopedTo(unscoped);
      }
      JvmMeters meters = new JvmMeters();
      Surveyor surveyor = new Surveyor(run, sampler, waitSurvey, new NativeWaits(listener), tally, meters);
      Function<Options, Bench> benches =
          inForce -> new Bench(run, inForce, clock, points, weaver, surveyor, meters, ticker, journal.analysis, journal);
      RunStart facts = new RunStart(run, System.currentTimeMillis(), program.name(), program.build(),
          Runtime.version().toString(), Runtime.getRuntime().availableProcessors(), sampler.name(), options.mode(),
          options.seed(), scope.describe(), options.facts(), options.series());
      BatchSeries series = new BatchSeries(facts, options.runs());
      if (options.runs() > 0) {
        ProfileReader.read(options.output(), series);
        facts = facts.in(series.name());
      }
      List<Survey> earlier = journal.recall(series.earlier());
      Consumer<Entry> ending = journal;
      if (options.mayHaveCompany()) {
        company = new Company(benches.apply(options), facts, loadedCode, listener, this::fail);
        company.begin();
        ending = company::record;
      } else {
        journal.accept(facts);
      }
      onlooker.began(benches.apply(options));
      hookLoadedClasses();
      Function<Bench, Study> studies =
          bench -> Objects.requireNonNullElseGet(onlooker.study(bench), () -> Studies.of(bench, scope, earlier, company));
      List<String> notes = new ArrayList<>(course.conduct(benches, studies, () -> failure.get() != null, this::switchOff));
      if (failure.get() != null) {
        return;
      }
      notes.addAll(0, contexts.contexts().problems());
      notes.addAll(0, weaver.problems());
      notes.addAll(onlooker.conclude());
      notes.addAll(unscoped.problems());
      String whyNotPerf = Samplers.whyNotPerf(sampler);
      if (whyNotPerf != null) {
        notes.add("The timer backend was used, since " + whyNotPerf);
      }
      if (!tally.classesWithoutLines().isEmpty()) {
        notes.add("Whole methods were tried in classes that have no line numbers, such as " + tally.classesWithoutLines().get(0)
            + ". Compile with -g for lines.");
      }
      for (String note : notes) {
        ending.accept(new Note(run, note));
      }
      ending.accept(new RunEnd(run, ticker.now(), meters.gcNanos()));
    } finally {
      if (company != null) {
        company.close();
      }
    }
  }

  private void hookLoadedClasses() {
    if (!ticker.wasStopped()) {
      JitDirectives.apply();
      weaver.hookLoadedClasses();
      SelfTest.run(listener);
    }
  }

  private void switchOff() {
    WhatifHooks.listener = null;
    WhatifHooks.experimenting = null;
    WhatifHooks.armed = 0;
    WhatifHooks.hasCodeInScope = null;
    contexts.close();
    if (!options.meters().isEmpty()) {
      Meters.uninstall();
    }
    clock.idle();
  }

  /** May run on any of the program's threads, under any lock, so it leaves the talking to the agent's thread. */
  private void fail(Throwable cause) {
    WhatifHooks.listener = null;
    WhatifHooks.experimenting = null;
    if (failure.compareAndSet(null, cause)) {
      ticker.stop(conductor);
    }
  }

  private void exit() {
    stop();
    try {
      conductor.join(EXIT_PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
