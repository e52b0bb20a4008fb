package dev.whatif.runtime.internal.survey;

import java.util.List;

/**
 * CPU time that one stack stands for.
 *
 * @param thread the id of the platform thread, which for a virtual thread is its carrier
 * @param from the stack was taken between this {@link System#nanoTime} and {@code to}
 */
record Sample(long thread, List<Frame> stack, long nanos, long from, long to) {
  /** A sample whose moment does not matter. */
  Sample(long thread, List<Frame> stack, long nanos) {
    this(thread, stack, nanos, 0, 0);
  }

  Sample weighing(long otherNanos) {
    return new Sample(thread, stack, otherNanos, from, to);
  }
}
