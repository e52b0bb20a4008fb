package dev.whatif.runtime.internal.context;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The trails of all platform threads that have had a context. Thread-safe, and bounded in memory. */
public final class Trails {
  private static final int MAX_ENTRIES = 1 << 19;
  private static final int FIRST_SWEEP = 1024;

  volatile boolean recording;

  private final Map<Long, Trail> byThread = new ConcurrentHashMap<>();
  private final AtomicInteger entries = new AtomicInteger();
  private volatile int sweepAt = FIRST_SWEEP;

  public Trail of(Thread thread) {
    Trail known = byThread.get(thread.getId());
    if (known != null) {
      return known;
    }
    // The samples of a thread that has ended are still to be read.
    if (byThread.size() >= (recording ? 16 : 1) * sweepAt) {
      sweep();
    }
    Trail trail = new Trail(thread, this);
    byThread.put(thread.getId(), trail);
    return trail;
  }

  /** A virtual thread has left this carrier, which is the calling thread. Takes no lock. */
  public void vacate(Thread carrier) {
    Trail trail = byThread.get(carrier.getId());
    if (trail != null) {
      trail.moveTo(Context.NONE);
    }
  }

  boolean reserve(int more) {
    return entries.addAndGet(more) <= MAX_ENTRIES;
  }

  Context during(long thread, long from, long to) {
    Trail trail = byThread.get(thread);
    return trail == null ? Context.NONE : trail.during(from, to);
  }

  boolean isEmpty() {
    return byThread.isEmpty();
  }

  void stop() {
    recording = false;
    sweep();
    byThread.values().forEach(Trail::forget);
    entries.set(0);
  }

  private void sweep() {
    for (Iterator<Trail> trails = byThread.values().iterator(); trails.hasNext();) {
      Thread thread = trails.next().thread.get();
      if (thread == null || !thread.isAlive()) {
        trails.remove();
      }
    }
    sweepAt = Math.max(FIRST_SWEEP, 2 * byThread.size());
  }
}
