package dev.whatif.runtime.internal.points;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the two ends of a {@code BEGIN..END} point. An end takes the span that its arguments name, that its task was lent or
 * that its thread began last, or else the oldest. Then single spans may be swapped, which leaves their mean as it is.
 *
 * <p>A thread that reaches BEGIN twice in a row may have abandoned a span, and one that reaches END twice may have a spare END.
 * But where the two make up for each other, spans overlap as on an event loop, and no thread's last span counts as its own.
 */
public final class OpenSpans {
  /** The oldest spans are given up beyond this many, since some never end. */
  private static final int CAPACITY = 1 << 14;
  /** Spans overlap once this many repeats have made up for each other, for each BEGIN or END that was without its other half. */
  private static final int EVIDENCE = 4;

  /** A span that a thread or a task holds. */
  public static final class Span {
    private final OpenSpans owner;
    private final SpanStart start;
    private final boolean lent;
    /** The spans of other points that the same thread holds. */
    private final @Nullable Span others;

    private Span(OpenSpans owner, SpanStart start, boolean lent, @Nullable Span others) {
      this.owner = owner;
      this.start = start;
      this.lent = lent;
      this.others = others;
    }

    /** The spans that are still open, for a task that the thread submits. */
    public @Nullable Span lend() {
      Span rest = others == null ? null : others.lend();
      return start.hasEnded() ? rest : new Span(owner, start, true, rest);
    }

    private @Nullable Span without(OpenSpans point) {
      return owner == point ? others : new Span(owner, start, lent, others == null ? null : others.without(point));
    }
  }

  private final ManyToManyConcurrentArrayQueue<SpanStart> oldestFirst = new ManyToManyConcurrentArrayQueue<>(CAPACITY);
  private final SpanIndex index = new SpanIndex();
  private volatile @Nullable SpanStart newest;
  private volatile boolean mayHaveSwapped;
  private volatile long mostInFlight;

  private final AtomicLong repeatedBegins = new AtomicLong();
  private final AtomicLong repeatedEnds = new AtomicLong();
  /** How many spans are open if each END has ended one, and how many ENDs came with none. */
  private final AtomicLong inFlight = new AtomicLong();
  private final AtomicLong spareEnds = new AtomicLong();
  /** The ENDs that took no span though one was in flight. If spans overlap, each has left one behind. */
  private final AtomicLong unpaired = new AtomicLong();

  /** Returns what the thread holds from now on, in place of {@code held}. */
  public Span open(long now, @Nullable Span held, @Nullable Arguments arguments) {
    Span last = ownIn(held);
    if (last != null && !last.lent && !last.start.threadReachedEnd) {
      repeatedBegins.incrementAndGet();
    }
    long open = inFlight.incrementAndGet();
    if (open > mostInFlight) {
      mostInFlight = open;
    }
    SpanStart start = new SpanStart(now);
    while (!oldestFirst.offer(start)) {
      SpanStart oldest = oldestFirst.poll();
      if (oldest != null && !oldest.hasEnded()) {
        oldest.old = true;
        takeOne(unpaired);
      }
    }
    newest = start;
    index.add(arguments, start);
    return new Span(this, start, false, held == null ? null : held.without(this));
  }

  /**
   * Returns the start of the span that ends, or {@link WhatifHooks#NO_SPAN}.
   *
   * @param held the spans that the calling thread began last, or was lent
   */
  public long close(@Nullable Span held, @Nullable Arguments arguments) {
    Span own = ownIn(held);
    if (own != null && !own.lent) {
      if (own.start.threadReachedEnd) {
        repeatedEnds.incrementAndGet();
      }
      own.start.threadReachedEnd = true;
    }
    SpanStart named = index.find(arguments, newest);
    boolean spare = !takeOne(inFlight);
    if (spare) {
      spareEnds.incrementAndGet();
    }
    if (named == SpanIndex.NOT_BEGUN) {
      return closeNone(spare);
    }
    if (named != null) {
      named.end();
      return named.time;
    }
    // A task may drain a queue, and so end more spans than it was lent.
    if (own == null || own.lent) {
      return own != null && own.start.end() ? own.start.time : closeOldest();
    }
    if (overlap()) {
      return closeOldest();
    }
    // Any other span may have been abandoned, and would then be any age.
    return own.start.end() ? own.start.time : closeNone(spare);
  }

  private long closeNone(boolean spare) {
    if (!spare) {
      unpaired.incrementAndGet();
    }
    return WhatifHooks.NO_SPAN;
  }

  private boolean overlap() {
    return Math.min(repeatedBegins.get(), repeatedEnds.get()) > EVIDENCE * (mostInFlight + spareEnds.get());
  }

  private long closeOldest() {
    while (unpaired.get() > 0 && (repeatedEnds.get() == 0 || overlap()) && takeOne(unpaired)) {
      endOldest();
    }
    SpanStart oldest = endOldest();
    if (oldest == null) {
      return WhatifHooks.NO_SPAN;
    }
    if (oldest != newest && !mayHaveSwapped) {
      mayHaveSwapped = true;
    }
    return oldest.time;
  }

  private @Nullable SpanStart endOldest() {
    SpanStart oldest = oldestFirst.poll();
    while (oldest != null && !oldest.end()) {
      oldest = oldestFirst.poll();
    }
    return oldest;
  }

  /** Returns false if the count is zero. */
  private static boolean takeOne(AtomicLong count) {
    long seen = count.get();
    while (seen > 0 && !count.compareAndSet(seen, seen - 1)) {
      seen = count.get();
    }
    return seen > 0;
  }

  private @Nullable Span ownIn(@Nullable Span held) {
    Span own = held;
    while (own != null && own.owner != this) {
      own = own.others;
    }
    return own;
  }

  /** Whether an end has taken the oldest of several spans since {@link #forgetSwaps}. */
  boolean mayHaveSwapped() {
    return mayHaveSwapped;
  }

  void forgetSwaps() {
    mayHaveSwapped = false;
  }
}
