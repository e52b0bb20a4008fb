package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.live.State;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A session's state, and its studies: the first, and a new one after each pause or change of options. */
public final class Course {
  private final Ticker ticker;
  private final Thread conductor;
  private final CountDownLatch started = new CountDownLatch(1);
  private volatile State state = State.STARTING;
  private volatile Options options;
  private volatile boolean paused;
  private volatile boolean steerable;

  Course(Options options, boolean paused, Ticker ticker, Thread conductor) {
    this.options = options;
    this.paused = paused;
    this.ticker = ticker;
    this.conductor = conductor;
  }

  public State state() {
    return state;
  }

  /** The options in force. */
  public Options options() {
    return options;
  }

  /** Whether a pause has been asked for. The state follows within moments. */
  public boolean paused() {
    return paused;
  }

  /** Throws a {@link BadInputException} that says why, unless settings can change now. */
  public void checkSteerable() {
    if (state != State.ACTIVE && state != State.PAUSED) {
      throw new BadInputException("The agent is " + state.word() + ", so its settings cannot change.");
    }
    if (!steerable) {
      throw new BadInputException("The settings of this kind of run cannot change while it lasts.");
    }
  }

  /** Drops the experiment under way, and goes on with these. The options must call for the same hooks and scope as before. */
  public void steer(Options next, boolean pause) {
    checkSteerable();
    options = next;
    paused = pause;
    ticker.interrupt(conductor);
  }

  /** Conducts studies until the run is over, and returns the notes of the longest. */
  List<String> conduct(
      Function<Options, Bench> benches, Function<Bench, Study> studies, BooleanSupplier failed, Runnable switchOff) {
    List<String> notes = List.of();
    long longest = -1;
    while (true) {
      ticker.proceed();
      Bench bench = benches.apply(options);
      Study study = studies.apply(bench);
      steerable = Studies.isReplaceable(study);
      boolean pause = paused;
      long start = ticker.now();
      enter(pause ? State.PAUSED : State.ACTIVE);
      boolean interrupted = false;
      try {
        if (pause) {
          ticker.sleep(Long.MAX_VALUE / 2);
        }
        study.conduct();
      } catch (Ticker.Stopped over) {
        // Otherwise the program is ending, the time is up, or a hook has failed.
        interrupted = ticker.isOnlyInterrupted();
      }
      if (failed.getAsBoolean()) {
        return List.of();
      }
      if (interrupted) {
        bench.disarm();
      } else {
        switchOff.run();
      }
      long lasted = ticker.now() - start;
      List<String> latest = pause ? notes : study.conclude();
      if (!pause && lasted > longest) {
        longest = lasted;
        notes = latest;
      }
      if (!interrupted) {
        return notes;
      }
    }
  }

  void enter(State next) {
    state = next;
    started.countDown();
  }

  void awaitStart() throws InterruptedException {
    started.await();
  }
}
