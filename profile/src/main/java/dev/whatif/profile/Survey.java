package dev.whatif.profile;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * An ordinary profile of one stretch of a run, taken between experiments. Surveys add up.
 *
 * @param nanos how long the stretch lasted
 * @param cpuNanos the sampled CPU time of all the program's threads, in scope or not
 * @param shares of lines or methods, which do not overlap
 * @param contexts the shares of targets that are not {@link Target#isPlain plain}, which overlap those and each other
 * @param loaded a digest of each sampled class that a class loader brought from outside the run's build, by its name
 */
public record Survey(String run, long nanos, long cpuNanos, List<Share> shares, List<Share> contexts, Map<String, String> loaded)
    implements Entry, Serializable {
  /** A survey that saw only the build's own classes. */
  public Survey(String run, long nanos, long cpuNanos, List<Share> shares, List<Share> contexts) {
    this(run, nanos, cpuNanos, shares, contexts, Map.of());
  }

  /** A survey that saw no region. */
  public Survey(String run, long nanos, long cpuNanos, List<Share> shares) {
    this(run, nanos, cpuNanos, shares, List.of());
  }

  /**
   * The time, summed over threads, that a target spent itself or in out-of-scope code that it called.
   *
   * @param waitNanos time spent waiting for the outside world
   * @param callbacks the methods in scope that it reaches through code out of scope, whose time is not its own
   * @param callers the few ways in which it was most often reached, commonest first
   */
  public record Share(Target target, long cpuNanos, long waitNanos, List<Target> callbacks, List<Caller> callers)
      implements Serializable {
    /** The share of a target with no callbacks and no callers. */
    public Share(Target target, long cpuNanos, long waitNanos) {
      this(target, cpuNanos, waitNanos, List.of(), List.of());
    }
  }

  /**
   * One way to a target, and how much of the target's time, on or off the CPU, it led to. Both lists begin nearest to it.
   *
   * @param calls the nearest lines in scope above the target's method, on its own stack
   * @param submitters those above the place where its task was submitted; empty if there is no task, or that was not sampled
   */
  public record Caller(List<Target> calls, List<Target> submitters, long nanos) implements Serializable {
    /** A call from one line. */
    public Caller(Target line, long nanos) {
      this(List.of(line), List.of(), nanos);
    }
  }
}
