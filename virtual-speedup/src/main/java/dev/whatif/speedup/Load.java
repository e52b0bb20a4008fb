package dev.whatif.speedup;

/** How scarce CPU time is, which decides what an unexplained gap in a thread's running means. */
public enum Load {
  /** Cores are idle: a woken thread starts as soon as the system can start it. */
  SPARE,
  /** Every core is busy: a woken thread waits for another to give up its core. */
  CROWDED,
  /** A CPU quota, or other processes, stop the threads at times. */
  THROTTLED
}
