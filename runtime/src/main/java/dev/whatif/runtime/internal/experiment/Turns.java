package dev.whatif.runtime.internal.experiment;

import java.util.function.LongSupplier;

/** How a study shares the clock with those of other JVMs. The defaults are those of a JVM that has it to itself. */
public interface Turns {
  Turns ALONE = new Turns() {};

  /** Waits until nobody experiments, and keeps it so until the next {@link #await}. */
  default void holdOthers() throws Ticker.Stopped {}

  /** Whether another JVM has begun a survey that this one has not joined. */
  default boolean isSurveyCalled() {
    return false;
  }

  /** Holds the others, and has them survey too, so that all shares are of the same time. */
  default void callSurvey() throws Ticker.Stopped {}

  /**
   * Ends the last turn, and waits a while for another.
   *
   * @param offered how many targets can be tried
   * @param unsettled tells how many of them need more experiments
   * @return false if the study should look around before it asks again
   */
  default boolean await(int offered, LongSupplier unsettled) throws Ticker.Stopped {
    return true;
  }

  /** Whether this turn's experiment may be recorded: no JVM has come, gone or hung during it. */
  default boolean wasSound() throws Ticker.Stopped {
    return true;
  }

  /** Whether every study is settled, given this one's verdict. */
  default boolean allSettled(boolean own) {
    return own;
  }

  /** Among how many studies the time and the budget are shared. */
  default int count() {
    return 1;
  }

  /** The study is over. Returns whether another has run an experiment. */
  default boolean withdraw() {
    return false;
  }
}
