package dev.whatif.runtime.internal.group;

import dev.whatif.runtime.internal.experiment.Ticker;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * Checks that {@link System#nanoTime} is one clock in all members. It is on one Linux host, except across time namespaces. The
 * wall clock is the same in all of those, so members compare their distances from it.
 */
final class Clocks {
  private static final long TOLERATED_NANOS = 100_000;
  private static final long UNDISTURBED_NANOS = 20_000;
  private static final int ATTEMPTS = 1000;

  private Clocks() {}

  /** The wall clock less {@link System#nanoTime}, from a reading during which the thread kept its core. */
  static long offset() {
    for (int attempt = 1; ; attempt++) {
      long before = System.nanoTime();
      Instant wall = Instant.now();
      if (System.nanoTime() - before < UNDISTURBED_NANOS || attempt == ATTEMPTS) {
        return wall.getEpochSecond() * Ticker.SECOND + wall.getNano() - before;
      }
    }
  }

  /** One member that agrees is enough: they agree with each other, and a hung one has missed any step of the wall clock. */
  static void check(List<Seat> members) throws IOException {
    long own = offset();
    long distance = members.stream().mapToLong(seat -> Math.abs(seat.clockOffset.get() - own)).min().orElse(0);
    if (distance > TOLERATED_NANOS) {
      throw new IOException("this JVM's System.nanoTime is " + distance / 1000 + " microseconds off the other members'. They must"
          + " run on one host, in one time namespace");
    }
  }
}
