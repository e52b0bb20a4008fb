package dev.whatif.speedup;

/**
 * Bounds the sum of one thread's pauses: in any stretch they take at most three times as long as the rest of it, plus
 * {@link ThreadClock#MAX_PAUSE_NANOS}. A speedup above 75%, which only the user can ask for, raises the factor to what it needs.
 */
final class PauseAllowance {
  private static final double DEFAULT_SPEEDUP = 0.75;

  private long left = ThreadClock.MAX_PAUSE_NANOS;
  private long lastPauseEnd;

  PauseAllowance(long now) {
    lastPauseEnd = now;
  }

  /** A pause begins. Returns when it must end at the latest. */
  long begin(long now, double speedup) {
    double largest = Math.max(DEFAULT_SPEEDUP, speedup);
    left = (long) Math.min(ThreadClock.MAX_PAUSE_NANOS, left + (now - lastPauseEnd) * largest / (1 - largest));
    lastPauseEnd = now;
    return now + left;
  }

  /** The pause has ended. If that was late, later pauses are shorter for it. */
  void end(long now) {
    left -= now - lastPauseEnd;
    lastPauseEnd = now;
  }
}
