package dev.whatif.speedup;

import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;
import org.agrona.concurrent.status.CountersReader;

/** Counters on the heap, which a group of JVMs replaces with ones in a mapped file. */
final class Counters {
  /** With compact object headers an array's first byte is not aligned. */
  private static final int PADDING = CountersReader.COUNTER_LENGTH / 2 + (-UnsafeApi.arrayBaseOffset(byte[].class) & 7);

  private Counters() {}

  /** A counter with a cache line of its own. */
  static AtomicCounter local() {
    int length = CountersReader.COUNTER_LENGTH;
    return new AtomicCounter(new UnsafeBuffer(new byte[PADDING + length], PADDING, length), 0);
  }

  static void raise(AtomicCounter counter, long value) {
    long known = counter.get();
    while (value > known && !counter.compareAndSet(known, value)) {
      known = counter.get();
    }
  }
}
