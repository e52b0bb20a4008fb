package dev.whatif.runtime.internal.points;

import java.util.concurrent.atomic.AtomicReference;

/** The beginning of one span of a {@code BEGIN..END} point. */
final class SpanStart {
  /** {@code PASSED_OVER} is still open, but its thread has begun a later span. */
  enum State { OPEN, PASSED_OVER, ENDED }

  final long time;
  final AtomicReference<State> state = new AtomicReference<>(State.OPEN);
  /** Whether its own thread has reached END since. Only that thread uses this. */
  boolean threadReachedEnd;
  /** Whether so many spans have begun since that it may be given up. */
  volatile boolean old;

  SpanStart(long time) {
    this.time = time;
  }

  boolean hasEnded() {
    return state.get() == State.ENDED;
  }
}
