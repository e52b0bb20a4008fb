package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Target;
import java.util.HashMap;
import java.util.Map;

/** The sampled time under one method, callees included, and how it was called. */
final class Usage {
  /** Waiting is weak evidence of work: an idle thread does nothing else. */
  private static final double WAIT_WEIGHT = 0.1;

  /** By the outermost method outside the JDK. */
  final Map<Target, Double> weightByRoot = new HashMap<>();
  long cpuNanos;
  long waitNanos;
  /** The part of both that a timer or a scheduled executor started. */
  long scheduledNanos;
  /** The fewest frames seen outside it. */
  int depth = Integer.MAX_VALUE;
  /** Whether it is in scope, or called straight from there. */
  boolean nearScope;
  /** Whether it is a library's, and both calls code in scope and is called by that, as a dynamic language's calls are. */
  boolean dispatches;
  boolean readsNettyMessages;

  double weight() {
    return weight(cpuNanos, waitNanos);
  }

  static double weight(long cpuNanos, long waitNanos) {
    return cpuNanos + WAIT_WEIGHT * waitNanos;
  }

  long nanos() {
    return cpuNanos + waitNanos;
  }
}
