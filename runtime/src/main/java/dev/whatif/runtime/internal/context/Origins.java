package dev.whatif.runtime.internal.context;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The origins of one survey: all at first, and then an ever smaller random share. Thread-safe. */
final class Origins {
  private static final int PER_HALVING = 128;
  private static final int MAX_ORIGINS = 16 * PER_HALVING;

  private final AtomicReferenceArray<Origin> taken = new AtomicReferenceArray<>(MAX_ORIGINS);
  private final AtomicInteger count = new AtomicInteger();

  /** The calling thread's stack, or null if chance or the limit says no. */
  @Nullable Origin sample(@Nullable Origin earlier, int random) {
    int halvings = count.get() / PER_HALVING;
    int slot = (random & ((1 << halvings) - 1)) == 0 ? count.getAndIncrement() : MAX_ORIGINS;
    if (slot >= MAX_ORIGINS) {
      return null;
    }
    Origin origin = new Origin(earlier);
    taken.set(slot, origin);
    return origin;
  }

  void release() {
    for (int slot = Math.min(MAX_ORIGINS, count.getAndSet(MAX_ORIGINS)) - 1; slot >= 0; slot--) {
      Origin origin = taken.get(slot);
      if (origin != null) {
        origin.release();
      }
    }
  }
}
