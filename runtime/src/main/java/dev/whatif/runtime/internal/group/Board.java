package dev.whatif.runtime.internal.group;

import static org.agrona.concurrent.status.CountersReader.COUNTER_LENGTH;

import dev.whatif.speedup.GroupClock;
import dev.whatif.speedup.GroupSignals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.AtomicBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/** The layout of a group's file, which begins as zeros. */
final class Board {
  static final String OTHER_VERSION = "its members run another version of whatif";

  private static final int COUNTERS = 16;
  private static final int MAX_NAMES = 256;
  private static final int TEXT_LENGTH = 1 << 13;
  private static final int TABLE_LENGTH = 2 * MAX_NAMES * Long.BYTES;
  static final int LENGTH = COUNTERS * COUNTER_LENGTH + 2 * TEXT_LENGTH + 2 * TABLE_LENGTH + GroupClock.LENGTH
      + GroupSignals.LENGTH + GroupClock.SEATS * Seat.LENGTH;
  /** Raise the first factor when a field changes its meaning. */
  private static final long VERSION = 1L << Integer.SIZE | LENGTH;

  /** When the first member joined, by the wall clock. */
  final AtomicCounter foundedMillis;
  /** See {@link Roll}. */
  final AtomicCounter identity;
  /** How often a member has come, gone or woken from a hang. */
  final AtomicCounter changes;
  final AtomicCounter surveys;
  final AtomicCounter experiments;
  /** The ticket of the latest turn. */
  final AtomicCounter served;
  /** 1 once every member's ranking has been settled. */
  final AtomicCounter settled;
  /** The sums of the members' meters. */
  final AtomicCounter gcNanos;
  final AtomicCounter jitNanos;
  final AtomicCounter cpuNanos;

  /** The group's profile: its path, and what tells it from other files. */
  final AtomicBuffer profilePath;
  final AtomicBuffer profileKey;
  /** The build of each member that {@link #identity} covers. */
  final Table founders;
  /** The SPECs that have matched code in any member. */
  final Table matched;
  final AtomicBuffer clock;
  final AtomicBuffer signals;
  final List<Seat> seats = new ArrayList<>();

  private final AtomicBuffer file;
  private int next;

  Board(AtomicBuffer file) throws IOException {
    this.file = file;
    AtomicCounter version = counter();
    if (!version.compareAndSet(0, VERSION) && version.get() != VERSION) {
      throw new IOException(OTHER_VERSION);
    }
    foundedMillis = counter();
    identity = counter();
    changes = counter();
    surveys = counter();
    experiments = counter();
    served = counter();
    settled = counter();
    gcNanos = counter();
    jitNanos = counter();
    cpuNanos = counter();
    next = COUNTERS * COUNTER_LENGTH;
    profilePath = slice(TEXT_LENGTH);
    profileKey = slice(TEXT_LENGTH);
    founders = new Table(slice(TABLE_LENGTH));
    matched = new Table(slice(TABLE_LENGTH));
    clock = slice(GroupClock.LENGTH);
    signals = slice(GroupSignals.LENGTH);
    for (int number = 0; number < GroupClock.SEATS; number++) {
      seats.add(new Seat(number, slice(Seat.LENGTH)));
    }
  }

  /** The seats whose members are neither gone nor hung. */
  List<Seat> awake() {
    List<Seat> awake = new ArrayList<>();
    long now = System.nanoTime();
    for (Seat seat : seats) {
      if (seat.isAwake(now)) {
        awake.add(seat);
      }
    }
    return awake;
  }

  private AtomicCounter counter() {
    return new AtomicCounter(slice(COUNTER_LENGTH), 0);
  }

  private AtomicBuffer slice(int length) {
    next += length;
    return new UnsafeBuffer(file, next - length, length);
  }
}
