package dev.whatif.speedup;

import java.lang.invoke.VarHandle;
import org.agrona.BitUtil;
import org.agrona.concurrent.AtomicBuffer;
import org.jspecify.annotations.Nullable;

/**
 * {@link Signals} between processes. A slot has a checksum and no lock, so that a writer may be killed at any moment: a torn
 * signal is lost, never misread.
 */
public final class GroupSignals {
  public static final int LENGTH = Signals.SLOTS * BitUtil.CACHE_LINE_LENGTH;

  private static final int NAME = 0;
  private static final int AT = 8;
  private static final int DELAY = 16;
  private static final int SHARED_DELAY = 24;
  private static final int REPLY_AT = 32;
  private static final int DELAY_SINCE_REPLY = 40;
  private static final int CHECKSUM = 48;
  /** A write takes a few nanoseconds, unless the writer loses its core. */
  private static final int READ_ATTEMPTS = 4;

  private final AtomicBuffer buffer;
  private final int seat;
  private volatile long heardSeats;

  /** A view for the process in this seat, of a buffer that began as {@link #LENGTH} zeros. */
  public GroupSignals(AtomicBuffer buffer, int seat) {
    this.buffer = buffer;
    this.seat = seat;
  }

  public int seat() {
    return seat;
  }

  /** Sets the seats whose signals count, as bits. A process that has left the group is part of the outside world. */
  public void hear(long seats) {
    heardSeats = seats & ~(1L << seat);
  }

  public void post(Signal signal) {
    int at = offset(signal.key());
    long name = (long) signal.key() << Integer.SIZE | (seat + 1);
    buffer.putLong(at + NAME, name);
    buffer.putLong(at + AT, signal.at());
    buffer.putLong(at + DELAY, signal.delay());
    buffer.putLong(at + SHARED_DELAY, signal.sharedDelay());
    buffer.putLong(at + REPLY_AT, signal.replyAt());
    buffer.putLong(at + DELAY_SINCE_REPLY, signal.delaySinceReply());
    buffer.putLongRelease(at + CHECKSUM, checksum(name, signal));
  }

  /** The other process that posted the latest signal for this key, or {@link GroupClock#NOBODY}. */
  public int sender(int key) {
    return sender(key, buffer.getLongVolatile(offset(key) + NAME));
  }

  /** The latest signal for this key, if it came from another process. */
  public @Nullable Signal latest(int key) {
    int at = offset(key);
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      long name = buffer.getLongVolatile(at + NAME);
      if (sender(key, name) == GroupClock.NOBODY) {
        return null;
      }
      Signal signal = new Signal(key, buffer.getLong(at + AT), buffer.getLong(at + DELAY), buffer.getLong(at + SHARED_DELAY),
          buffer.getLong(at + REPLY_AT), buffer.getLong(at + DELAY_SINCE_REPLY));
      VarHandle.acquireFence();
      if (buffer.getLong(at + CHECKSUM) == checksum(name, signal)) {
        return signal;
      }
    }
    return null;
  }

  /** The same, unless it is older than {@code time}. */
  public @Nullable Signal since(int key, long time) {
    Signal signal = latest(key);
    return signal != null && signal.at() >= time ? signal : null;
  }

  private int sender(int key, long name) {
    int from = (int) name - 1;
    return name >> Integer.SIZE == key && from >= 0 && (heardSeats >>> from & 1) != 0 ? from : GroupClock.NOBODY;
  }

  private static int offset(int key) {
    return Signals.slot(key) * BitUtil.CACHE_LINE_LENGTH;
  }

  private static long checksum(long name, Signal signal) {
    return mix(mix(mix(mix(mix(name, signal.at()), signal.delay()), signal.sharedDelay()), signal.replyAt()),
        signal.delaySinceReply());
  }

  private static long mix(long sum, long value) {
    return Long.rotateLeft(sum * 0x9E3779B97F4A7C15L, 29) ^ value;
  }
}
