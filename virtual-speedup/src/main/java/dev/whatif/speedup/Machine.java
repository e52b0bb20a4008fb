package dev.whatif.speedup;

/** The clocks and pauses of the calling thread. */
public interface Machine {
  /** What {@link #cpuTime} returns for a thread that has no CPU clock. */
  long NO_CPU_CLOCK = -1;

  long nanoTime();

  /** The CPU time that the thread has used since it started. */
  long cpuTime();

  /** Keeps the core busy for a moment, at most about {@code nanos}. */
  void spin(long nanos);

  /**
   * Gives the core away for a moment, at most about {@code nanos}.
   *
   * @param mayPark whether the program's own park has yet to return, so that taking a permit loses nothing
   */
  void rest(long nanos, boolean mayPark);
}
