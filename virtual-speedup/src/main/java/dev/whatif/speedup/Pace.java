package dev.whatif.speedup;

import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/**
 * One window's speedup, and the threads that are in its target right now.
 *
 * <p>A thread in the target gains delay along a line whose slope is the speedup. All such lines are parallel, so one word
 * holds what others need to know: how many threads are on one, and the highest line. That line stays until the last thread
 * leaves. Too much shared delay is harmless, since every thread then pays it.
 */
final class Pace {
  static final long NOT_RISING = Long.MIN_VALUE;

  private static final int COUNT_BITS = 22;
  private static final long COUNT_MASK = (1L << COUNT_BITS) - 1;
  /** The word has room for heights within 36 minutes of the anchor, which moves when they are a quarter as far. */
  private static final long FAR_FROM_ANCHOR = 1L << (Long.SIZE - COUNT_BITS - 3);
  /** A visit that began in an earlier window, or a rest that ended late, may put the shared delay this far ahead. */
  private static final long MAX_AHEAD_NANOS = 10_000_000;

  final @Nullable Trial trial;
  final double speedup;
  final double slowdown;
  final long start;
  final long startDelay;
  /** Debts from before this much shared delay are forgiven. */
  final long floor;

  volatile long end = Long.MAX_VALUE;

  private final AtomicCounter rising;
  private volatile long anchor;

  Pace(@Nullable Trial trial, double speedup, double slowdown, long start, long startDelay, long floor) {
    this(trial, speedup, slowdown, start, startDelay, floor, Counters.local());
  }

  Pace(@Nullable Trial trial, double speedup, double slowdown, long start, long startDelay, long floor, AtomicCounter rising) {
    this.rising = rising;
    this.trial = trial;
    this.speedup = speedup;
    this.slowdown = slowdown;
    this.start = start;
    this.startDelay = startDelay;
    this.floor = floor;
  }

  boolean isRising() {
    return rising.get() != 0;
  }

  /** The highest line at this time. */
  long lineAt(long now) {
    long word = rising.get();
    return word == 0 ? NOT_RISING : baseAt(now) + heightIn(word);
  }

  void join(long now, long delay) {
    long height = Math.min(delay - baseAt(now), MAX_AHEAD_NANOS);
    if (Math.abs(height - anchor) > FAR_FROM_ANCHOR) {
      anchor = height;
    }
    long word;
    long highest;
    do {
      word = rising.get();
      highest = word == 0 ? height : Math.max(height, heightIn(word));
    } while (!rising.compareAndSet(word, highest << COUNT_BITS | ((word & COUNT_MASK) + 1)));
  }

  void leave() {
    long word;
    do {
      word = rising.get();
    } while (!rising.compareAndSet(word, (word & COUNT_MASK) == 1 ? 0 : word - 1));
  }

  /** The share of the stretch from {@code from} to {@code to} that lies in this window. */
  double overlap(long from, long to) {
    return to <= from ? 0 : Math.max(0, Math.min(to, end) - Math.max(from, start)) / (double) (to - from);
  }

  /**
   * The most shared delay that the speedup can have caused by this time. Without this bound, each thread that oversleeps makes
   * all others owe, and among hundreds of sleepers virtual time stands still.
   */
  long ceilingAt(long now) {
    return baseAt(now) + MAX_AHEAD_NANOS;
  }

  private long heightIn(long word) {
    long near = anchor;
    return near + ((word - (near << COUNT_BITS)) >> COUNT_BITS);
  }

  private long baseAt(long now) {
    return startDelay + (long) (speedup * (Math.min(now, end) - start));
  }
}
