package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Target;

/** Sees each sample that a tally charges to a target, under the tally's lock. */
public interface Charges {
  /** The sample was taken of the thread with this id, at this {@link System#nanoTime}. */
  void add(Target target, long thread, long at, long cpuNanos, long waitNanos);
}
