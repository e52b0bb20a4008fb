package dev.whatif.runtime.internal.points;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.points.SpanStart.State;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the two ends of a {@code BEGIN..END} point. An end takes the span that its arguments name, that its task was lent or
 * that its thread began last, or else the oldest. Then single spans may be swapped, which leaves their mean as it is.
 *
 * <p>A thread that begins a span while its last is open has either abandoned that one, or runs an event loop. A loop makes up
 * for it by reaching END twice in a row. Once most such spans are made up for, no thread's last span counts as its own.
 */
public final class OpenSpans {
  /** The oldest spans are given up beyond this many, since some never end. */
  private static final int CAPACITY = 1 << 14;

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

  /** How many spans are {@link State#PASSED_OVER}. */
  private final AtomicLong passedOver = new AtomicLong();
  /** How many of those have had an END that was left unpaired. */
  private final AtomicLong unpaired = new AtomicLong();
  /** The repeated ENDs that made up for a span passed over, less those that had none to make up for. */
  private final AtomicLong overlaps = new AtomicLong();

  /** Returns what the thread holds from now on, in place of {@code held}. */
  public Span open(long now, @Nullable Span held, @Nullable Arguments arguments) {
    Span last = ownIn(held);
    if (last != null && !last.lent && last.start.state.compareAndSet(State.OPEN, State.PASSED_OVER)) {
      passedOver.incrementAndGet();
    }
    SpanStart start = new SpanStart(now);
    while (!oldestFirst.offer(start)) {
      SpanStart oldest = oldestFirst.poll();
      if (oldest != null) {
        oldest.old = true;
      }
    }
    newest = start;
    if (arguments != null) {
      index.add(arguments, start);
    }
    return new Span(this, start, false, held == null ? null : held.without(this));
  }

  /**
   * Returns the start of the span that ends, or {@link WhatifHooks#NO_SPAN}.
   *
   * @param held the spans that the calling thread began last, or was lent
   */
  public long close(@Nullable Span held, @Nullable Arguments arguments) {
    SpanStart named = arguments == null ? null : index.find(arguments, newest);
    if (named == SpanIndex.NOT_BEGUN) {
      return WhatifHooks.NO_SPAN;
    }
    if (named != null) {
      end(named);
      return named.time;
    }
    Span own = ownIn(held);
    if (own != null && !own.lent) {
      return closeOnBeginningThread(own.start);
    }
    // A task may drain a queue, and so end more spans than it was lent.
    return own != null && end(own.start) ? own.start.time : closeOldest();
  }

  private long closeOnBeginningThread(SpanStart last) {
    boolean again = last.threadReachedEnd;
    last.threadReachedEnd = true;
    long outstanding = passedOver.get() - unpaired.get();
    boolean overlapping = overlaps.get() > outstanding;
    if (!overlapping && end(last)) {
      return last.time;
    }
    if (again || !overlapping) {
      overlaps.addAndGet(outstanding > 0 ? 1 : -1);
    }
    if (overlapping) {
      return closeOldest();
    }
    // A span that was passed over may have been abandoned, and would then be any age.
    if (outstanding > 0) {
      unpaired.incrementAndGet();
    }
    return WhatifHooks.NO_SPAN;
  }

  private long closeOldest() {
    for (long ended = unpaired.get() > 0 ? unpaired.getAndSet(0) : 0; ended > 0; ended--) {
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
    while (oldest != null && !end(oldest)) {
      oldest = oldestFirst.poll();
    }
    return oldest;
  }

  /** Returns false if it had ended already. */
  private boolean end(SpanStart span) {
    State before = span.state.getAndSet(State.ENDED);
    if (before == State.PASSED_OVER) {
      passedOver.decrementAndGet();
    }
    return before != State.ENDED;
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
