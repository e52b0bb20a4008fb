package dev.whatif.runtime.internal.group;

import static org.agrona.concurrent.status.CountersReader.COUNTER_LENGTH;

import dev.whatif.profile.Limits;
import dev.whatif.runtime.internal.experiment.Ticker;
import org.agrona.concurrent.AtomicBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/** What one member shows the others. Only it writes these counters. */
final class Seat {
  /** A member whose heart has not beaten for this long is taken for gone until it beats again. */
  static final long LEASE_NANOS = 500 * Ticker.MILLISECOND;

  /** The values of {@link #ticket} that are none. */
  static final long HOLDING_OTHERS = -1;
  static final long NOT_WAITING = 0;

  /** The values of {@link #verdict}. */
  static final long INDIFFERENT = 0;
  static final long UNSETTLED = 1;
  static final long SETTLED = 2;

  private static final int COUNTERS = 8;
  static final int LENGTH = COUNTERS * COUNTER_LENGTH + Limits.MAX_POINTS * PointRow.LENGTH;

  final int number;
  /** Rises with each new holder of the seat. */
  final AtomicCounter holder;
  /** The hash of the member's label. */
  final AtomicCounter label;
  /** The time of the last heartbeat; 0 for an empty seat. */
  final AtomicCounter beat;
  /** The wall clock less {@link System#nanoTime}, at that beat. */
  final AtomicCounter clockOffset;
  /** Its place in the queue for a turn, lowest first. */
  final AtomicCounter ticket;
  /** 1 while its hooks for experiments are on. */
  final AtomicCounter listening;
  final AtomicCounter verdict;
  /** How many rows are filled in. */
  final AtomicCounter points;

  private final AtomicBuffer buffer;

  Seat(int number, AtomicBuffer buffer) {
    this.number = number;
    this.buffer = buffer;
    holder = new AtomicCounter(buffer, 0);
    label = new AtomicCounter(buffer, 1);
    beat = new AtomicCounter(buffer, 2);
    clockOffset = new AtomicCounter(buffer, 3);
    ticket = new AtomicCounter(buffer, 4);
    listening = new AtomicCounter(buffer, 5);
    verdict = new AtomicCounter(buffer, 6);
    points = new AtomicCounter(buffer, 7);
  }

  /** Clears what an earlier holder left. A newcomer holds the others until it has warmed up. */
  void occupy(String name) {
    beat.set(0);
    points.set(0);
    holder.increment();
    label.set(Table.hash(name));
    ticket.set(HOLDING_OTHERS);
    listening.set(0);
    verdict.set(INDIFFERENT);
  }

  boolean isAwake(long now) {
    long last = beat.get();
    return last != 0 && now - last < LEASE_NANOS;
  }

  PointRow row(int index) {
    return new PointRow(new UnsafeBuffer(buffer, COUNTERS * COUNTER_LENGTH + index * PointRow.LENGTH, PointRow.LENGTH));
  }
}
