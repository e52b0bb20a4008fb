package dev.whatif.runtime.internal.points;

/** Where a point hands its edges to another JVM. It is called by the thread that visits. */
public interface Outlet {
  /** Whether an edge is wanted. Every visit in an experiment asks. */
  boolean isAsked();

  /** The visit that was just counted happened at this time. */
  void answer(long realTime, long virtualTime);
}
