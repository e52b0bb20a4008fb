package dev.whatif.speedup;

import java.util.function.LongSupplier;

/** Measures how finely a thread's CPU clock ticks. On Windows that is once in 15.6 ms. */
public final class CpuClocks {
  private static final int STEPS = 2;
  private static final int MAX_READINGS = 2_000;

  private CpuClocks() {}

  /**
   * Whether the clock can tell a short wait for a core from running. A coarse one would show nearly all running as such a wait.
   * The readings are counted, not timed, so that a thread that loses its core meanwhile gets the same answer.
   */
  public static boolean isFine(LongSupplier cpuTime) {
    long last = cpuTime.getAsLong();
    int fineSteps = 0;
    for (int i = 0; i < MAX_READINGS && fineSteps < STEPS; i++) {
      long now = cpuTime.getAsLong();
      fineSteps += now > last && now - last < Ledger.LONG_NANOS ? 1 : 0;
      last = now;
    }
    return fineSteps == STEPS;
  }
}
