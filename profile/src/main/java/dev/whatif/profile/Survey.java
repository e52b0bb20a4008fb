package dev.whatif.profile;

import java.util.List;

/**
 * An ordinary profile of one stretch of a run, taken between experiments. Surveys add up.
 *
 * @param nanos how long the stretch lasted
 * @param cpuNanos the sampled CPU time of all the program's threads, in scope or not
 */
public record Survey(String run, long nanos, long cpuNanos, List<Share> shares) implements Entry {
  /**
   * The time, summed over threads, that a target spent itself or in out-of-scope code that it called.
   *
   * @param waitNanos time spent waiting for the outside world
   * @param callbacks the methods in scope that it reaches through code out of scope, whose time is not its own
   * @param callers the few lines in scope that it was most often called from, commonest first
   */
  public record Share(Target target, long cpuNanos, long waitNanos, List<Target> callbacks, List<Caller> callers) {
    /** The share of a target with no callbacks and no callers. */
    public Share(Target target, long cpuNanos, long waitNanos) {
      this(target, cpuNanos, waitNanos, List.of(), List.of());
    }
  }

  /** The nearest line in scope above a target's method, and how much of the target's time, on or off the CPU, it led to. */
  public record Caller(Target target, long nanos) {}
}
