package dev.whatif.runtime.internal.points;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the two ends of a {@code BEGIN..END} point. An end takes the span that its own thread began or, if there is none, the
 * oldest. Across threads, then, single spans may be swapped, which leaves their mean as it is.
 */
public final class OpenSpans {
  /** The oldest spans are given up beyond this many, since some never end. */
  private static final int CAPACITY = 1 << 14;

  /** A span's start, until one end claims it. */
  public static final class Span {
    private final OpenSpans owner;
    private final AtomicLong start;

    private Span(OpenSpans owner, long start) {
      this.owner = owner;
      this.start = new AtomicLong(start);
    }

    private long claim() {
      return start.getAndSet(WhatifHooks.NO_SPAN);
    }
  }

  private final ManyToManyConcurrentArrayQueue<Span> oldestFirst = new ManyToManyConcurrentArrayQueue<>(CAPACITY);

  public Span open(long now) {
    Span span = new Span(this, now);
    while (!oldestFirst.offer(span)) {
      oldestFirst.poll();
    }
    return span;
  }

  /**
   * Returns the start of the span that ends, or {@link WhatifHooks#NO_SPAN}.
   *
   * @param own the span that the calling thread began last
   */
  public long close(@Nullable Span own) {
    if (own != null && own.owner == this) {
      // A thread that begins spans ends only its own: what others abandoned would be any age.
      return own.claim();
    }
    long start = WhatifHooks.NO_SPAN;
    for (Span span; start == WhatifHooks.NO_SPAN && (span = oldestFirst.poll()) != null;) {
      start = span.claim();
    }
    return start;
  }
}
