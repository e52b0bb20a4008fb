package dev.whatif.runtime.internal.points;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the two ends of a {@code BEGIN..END} point. An end takes the span that its own thread began or that its task was
 * lent or, if there is none, the oldest. Then single spans may be swapped, which leaves their mean as it is.
 */
public final class OpenSpans {
  /** The oldest spans are given up beyond this many, since some never end. */
  private static final int CAPACITY = 1 << 14;

  /** A span's start, until one end claims it. */
  public static final class Span {
    private final OpenSpans owner;
    private final AtomicLong start;
    private final boolean lent;
    /** The spans of other points that the same thread holds. */
    private final @Nullable Span others;

    private Span(OpenSpans owner, AtomicLong start, boolean lent, @Nullable Span others) {
      this.owner = owner;
      this.start = start;
      this.lent = lent;
      this.others = others;
    }

    /** The spans that are still open, for a task that the thread submits. */
    public @Nullable Span lend() {
      Span rest = others == null ? null : others.lend();
      return start.get() == WhatifHooks.NO_SPAN ? rest : new Span(owner, start, true, rest);
    }

    private @Nullable Span without(OpenSpans point) {
      return owner == point ? others : new Span(owner, start, lent, others == null ? null : others.without(point));
    }

    private long claim() {
      return start.getAndSet(WhatifHooks.NO_SPAN);
    }
  }

  private final ManyToManyConcurrentArrayQueue<Span> oldestFirst = new ManyToManyConcurrentArrayQueue<>(CAPACITY);

  /** Returns what the thread holds from now on, in place of {@code held}. */
  public Span open(long now, @Nullable Span held) {
    Span span = new Span(this, new AtomicLong(now), false, held == null ? null : held.without(this));
    while (!oldestFirst.offer(span)) {
      oldestFirst.poll();
    }
    return span;
  }

  /**
   * Returns the start of the span that ends, or {@link WhatifHooks#NO_SPAN}.
   *
   * @param held the spans that the calling thread began last, or was lent
   */
  public long close(@Nullable Span held) {
    Span own = held;
    while (own != null && own.owner != this) {
      own = own.others;
    }
    long start = own == null ? WhatifHooks.NO_SPAN : own.claim();
    if (own != null && !own.lent) {
      // A thread that begins spans ends only its own: what others abandoned would be any age. A task may drain a queue.
      return start;
    }
    for (Span span; start == WhatifHooks.NO_SPAN && (span = oldestFirst.poll()) != null;) {
      start = span.claim();
    }
    return start;
  }
}
