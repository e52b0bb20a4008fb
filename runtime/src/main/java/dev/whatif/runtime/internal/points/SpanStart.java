package dev.whatif.runtime.internal.points;

import java.util.concurrent.atomic.AtomicBoolean;

/** The beginning of one span of a {@code BEGIN..END} point. */
final class SpanStart {
  final long time;
  /** Whether its own thread has reached END since. Only that thread uses this. */
  boolean threadReachedEnd;
  /** Whether so many spans have begun since that it may be given up. */
  volatile boolean old;
  private final AtomicBoolean ended = new AtomicBoolean();

  SpanStart(long time) {
    this.time = time;
  }

  /** Returns false if it had ended already. */
  boolean end() {
    return !ended.getAndSet(true);
  }

  boolean hasEnded() {
    return ended.get();
  }
}
