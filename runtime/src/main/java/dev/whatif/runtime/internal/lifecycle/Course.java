package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.live.State;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A session's state, and its studies: the first, and a new one after each change of speedups or budget. */
public final class Course {
  private static final long MAX_POLL_NANOS = 50 * Ticker.MILLISECOND;
  private static final long CHECK_MILLIS = 500;

  private final Ticker ticker;
  private final Thread conductor;
  private volatile State state = State.STARTING;
  private volatile Options wanted;
  private volatile Options inForce;
  private volatile boolean steerable;

  Course(Options options, Ticker ticker, Thread conductor) {
    wanted = options;
    inForce = options;
    this.ticker = ticker;
    this.conductor = conductor;
  }

  public State state() {
    return state;
  }

  /** Throws a {@link BadInputException} that says why, unless settings can change now. */
  public void checkSteerable() {
    if (state != State.ACTIVE && state != State.PAUSED) {
      throw new BadInputException("The agent is " + state.word() + ", so its settings cannot change.");
    }
    if (!steerable) {
      throw new BadInputException("The settings of a batch job, a group of JVMs or a cluster cannot change while it runs.");
    }
  }

  /** Drops the experiment under way, and returns once these options are in force. They must call for the same hooks. */
  @SuppressWarnings("ReferenceEquality")
  public void steer(Options next) {
    synchronized (this) {
      wanted = next;
      ticker.interrupt(conductor);
    }
    await(() -> inForce == next || state.isOver());
  }

  /** Conducts studies until the run is over, and returns the notes of the one that had most time. */
  List<String> conduct(
      Function<Options, Bench> benches, Function<Bench, Study> studies, BooleanSupplier failed, Runnable switchOff) {
    List<String> notes = List.of();
    long longest = -1;
    boolean replaced = true;
    while (replaced) {
      Bench bench = benches.apply(wanted);
      Study study = studies.apply(bench);
      steerable = Studies.isReplaceable(study) && !bench.clock().isInGroup();
      long start = ticker.now();
      replaced = conduct(study, bench);
      if (failed.getAsBoolean()) {
        return List.of();
      }
      if (!replaced) {
        switchOff.run();
      }
      List<String> latest = study.conclude();
      if (ticker.now() - start > longest || bench.clock().isInGroup()) {
        longest = ticker.now() - start;
        notes = latest;
      }
    }
    return notes;
  }

  /** Returns whether the study is to be replaced. It lives through pauses, and keeps what it has learnt. */
  @SuppressWarnings("ReferenceEquality")
  private boolean conduct(Study study, Bench bench) {
    for (boolean resumed = false; true; resumed = true) {
      Options options = proceed();
      if (!options.speedups().equals(bench.options().speedups())
          || !options.maxSlowdown().equals(bench.options().maxSlowdown())) {
        return true;
      }
      boolean paused = options.paused() && steerable;
      state = paused ? State.PAUSED : State.ACTIVE;
      inForce = options;
      wake();
      try {
        if (paused) {
          ticker.sleep(Long.MAX_VALUE / 2);
        }
        if (resumed && !options.surveyOnly()) {
          awaitVisit(bench);
        }
        study.conduct();
        return false;
      } catch (Ticker.Stopped stopped) {
        // Unless it was only interrupted, the program is ending, the time is up, or a hook has failed.
        if (!ticker.isOnlyInterrupted()) {
          return false;
        }
        bench.disarm();
        if (wanted == options) {
          // It was not the user who interrupted, but another JVM that wants company.
          return true;
        }
        cutSurveyShort(bench);
      }
    }
  }

  private synchronized Options proceed() {
    ticker.proceed();
    return wanted;
  }

  /** Like the experiment under way, it is dropped, unless surveys are all there is. */
  private static void cutSurveyShort(Bench bench) {
    if (bench.surveyor().isSurveying()) {
      Survey survey = bench.surveyor().stop();
      if (bench.options().surveyOnly()) {
        bench.journal().accept(survey);
      }
    }
  }

  /** A harness that resumes the agent may still have set-up to do. */
  private void awaitVisit(Bench bench) throws Ticker.Stopped {
    long before = visits(bench);
    long start = ticker.now();
    while (before > 0 && visits(bench) == before) {
      ticker.sleep(Math.min(MAX_POLL_NANOS, Ticker.MILLISECOND + (ticker.now() - start) / 10));
    }
  }

  private static long visits(Bench bench) {
    return bench.points().marked().stream().mapToLong(Point::visits).sum();
  }

  void enter(State next) {
    state = next;
    wake();
  }

  /** Returns when the session is no longer starting. */
  public void awaitStart() {
    await(() -> state != State.STARTING);
  }

  public void awaitEnd() {
    await(() -> state.isOver());
  }

  private synchronized void wake() {
    notifyAll();
  }

  /** The caller may be one of the program's threads, and keeps its interrupt. */
  private synchronized void await(BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean() && conductor.isAlive()) {
      try {
        wait(CHECK_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
