package dev.whatif.speedup;

/**
 * The clock of a thread at the moment it woke another.
 *
 * @param key names who is woken
 * @param sharedDelay the greatest delay of any thread at that moment
 * @param replyAt when the outside world ended the waker's own wait, if it only passes that on; else {@link #NO_REPLY}
 * @param delaySinceReply how much the waker's delay has grown since then
 * @param owedForReply the debt that the waker's own wait left it with
 * @param fromUnseenWait whether the waker is mostly off its core where no hook sees it, as a native library's I/O thread is
 */
public record Signal(
    int key, long at, long delay, long sharedDelay, long replyAt, long delaySinceReply, long owedForReply,
    boolean fromUnseenWait) {
  public static final long NO_REPLY = Long.MIN_VALUE;

  /** A signal that passes no debt on. */
  public Signal(int key, long at, long delay, long sharedDelay, long replyAt, long delaySinceReply) {
    this(key, at, delay, sharedDelay, replyAt, delaySinceReply, 0, false);
  }
}
