package dev.whatif.runtime.internal.points;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Gives the busiest threads a counter of their own at every point, so that they count with no atomic instruction. The lanes
 * are few, whatever the number of threads, and one passes to another thread once its owner has ended.
 */
public final class Lanes {
  /** The lane of a thread that has none. */
  public static final int SHARED = -1;
  static final int COUNT = Math.min(64, 4 * Runtime.getRuntime().availableProcessors());

  private final AtomicReferenceArray<@Nullable WeakReference<Thread>> owners = new AtomicReferenceArray<>(COUNT);

  /** A lane for the calling thread to keep for life, or {@link #SHARED} if none is free. */
  public int claim() {
    for (int lane = 0; lane < COUNT; lane++) {
      WeakReference<Thread> held = owners.get(lane);
      Thread owner = held == null ? null : held.get();
      if ((owner == null || !owner.isAlive()) && owners.compareAndSet(lane, held, new WeakReference<>(Thread.currentThread()))) {
        return lane;
      }
    }
    return SHARED;
  }
}
