package dev.whatif.speedup;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The latest signal for each key. Its size is fixed: a signal that a colliding one replaces is lost, never misread. */
public final class Signals {
  private static final int SLOT_BITS = 14;
  static final int SLOTS = 1 << SLOT_BITS;

  private final AtomicReferenceArray<Signal> slots = new AtomicReferenceArray<>(SLOTS);

  public void post(Signal signal) {
    slots.setRelease(slot(signal.key()), signal);
  }

  public @Nullable Signal latest(int key) {
    Signal signal = slots.getAcquire(slot(key));
    return signal != null && signal.key() == key ? signal : null;
  }

  /** The latest signal for this key, unless it is older than {@code time}. */
  public @Nullable Signal since(int key, long time) {
    Signal signal = latest(key);
    return signal != null && signal.at() >= time ? signal : null;
  }

  static int slot(int key) {
    return (key * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }
}
