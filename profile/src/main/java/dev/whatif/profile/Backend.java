package dev.whatif.profile;

/** How stacks are sampled. */
public enum Backend {
  /** The first of the others that works. */
  AUTO,
  PERF,
  TIMER
}
