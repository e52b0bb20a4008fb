package dev.whatif.profile;

import java.util.List;

/**
 * An ordinary profile of one stretch of a run, taken while no delays were inserted. Surveys add up.
 *
 * @param nanos how long the stretch lasted
 * @param cpuNanos the sampled CPU time of all the program's threads, in scope or not
 */
public record Survey(String run, long nanos, long cpuNanos, List<Share> shares) implements Entry {
  /**
   * The time, summed over threads, that a target spent itself or in out-of-scope code that it called.
   *
   * @param waitNanos time spent waiting for the outside world
   */
  public record Share(Target target, long cpuNanos, long waitNanos) {}
}
