package dev.whatif.speedup;

import static org.agrona.concurrent.status.CountersReader.COUNTER_LENGTH;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.concurrent.AtomicBuffer;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/**
 * One process's view of a {@link SharedClock} that spans several. One of them leads at a time, and only it has a target.
 *
 * <p>One word names both the leader and the current window, and every change is a compare-and-set of it. So nobody can hold a
 * lock while it hangs, and a leader that was deposed meanwhile can publish nothing when it wakes.
 */
public final class GroupClock {
  public static final int SEATS = 32;
  public static final int NOBODY = -1;

  /** Above any delay that a JVM has gathered alone, so that joining only raises its floor. */
  private static final long FIRST_DELAY = 1L << 56;
  /** The probe id of a target in another process. */
  private static final int ELSEWHERE = -3;
  private static final Load[] LOADS = Load.values();

  private static final int DELAY = 0;
  private static final int SCHEDULE = 1;
  private static final int CORE_WAIT = 2;
  private static final int LOAD = 3;
  /** Each seat has a ring of windows, each a rising line and its description. A straggler can thus harm only its own. */
  private static final int FIRST_WINDOW = 4;
  private static final int RING = 16;

  private static final int SPEEDUP = 0;
  private static final int START = 8;
  private static final int START_DELAY = 16;
  private static final int FLOOR = 24;
  private static final int VISIT_NANOS = 32;

  /** The schedule holds the leader in its lowest byte, the window's author in the next, and the window's number above. */
  private static final int SEAT_BITS = 8;
  private static final long SEAT_MASK = (1 << SEAT_BITS) - 1;

  public static final int LENGTH = (FIRST_WINDOW + 2 * RING * SEATS) * COUNTER_LENGTH;

  /** A window, named by the schedule without its leader. */
  private record Seen(long window, Pace pace) {}

  final AtomicCounter delay;
  final AtomicCounter coreWait;

  private final AtomicBuffer buffer;
  private final int seat;
  private final Machine machine;
  private final AtomicCounter schedule;
  private final AtomicCounter load;
  private final AtomicReference<Seen> seen;
  private volatile @Nullable Seen published;

  /** A view for the process in this seat, of a buffer that began as {@link #LENGTH} zeros. */
  public GroupClock(AtomicBuffer buffer, int seat, Machine machine) {
    this.buffer = buffer;
    this.seat = seat;
    this.machine = machine;
    delay = new AtomicCounter(buffer, DELAY);
    schedule = new AtomicCounter(buffer, SCHEDULE);
    coreWait = new AtomicCounter(buffer, CORE_WAIT);
    load = new AtomicCounter(buffer, LOAD);
    Counters.raise(delay, FIRST_DELAY);
    seen = new AtomicReference<>(new Seen(-1, idlePace()));
    // The seat's last holder may have been killed while it led.
    depose(seat);
  }

  /** The seat that leads, or {@link #NOBODY}. */
  public int leader() {
    return seatIn(schedule.get());
  }

  public boolean leads() {
    return leader() == seat;
  }

  /** Takes the lead if it is free. */
  public boolean tryLead() {
    long word = schedule.get();
    return seatIn(word) == NOBODY && schedule.compareAndSet(word, word | (seat + 1));
  }

  /** Gives the lead up, if this process has it. Debts stay. */
  public void resign() {
    long word = schedule.get();
    if (seatIn(word) == seat) {
      schedule.compareAndSet(word, word & ~SEAT_MASK);
    }
  }

  /** If this is the leader, which may be {@link #NOBODY}: frees the lead, stops the delay and forgives all debts. */
  public void depose(int leader) {
    for (long word = schedule.get(); seatIn(word) == leader; word = schedule.get()) {
      Counters.raise(delay, pace().lineAt(machine.nanoTime()));
      if (schedule.compareAndSet(word, nextWindow(word, NOBODY) << SEAT_BITS)) {
        return;
      }
    }
  }

  /** Ends this process's own window, if another has taken the lead from it. */
  public void catchUp() {
    pace();
  }

  /** The current window. Any thread may ask, and the first to find a new one reads it. */
  Pace pace() {
    while (true) {
      Seen known = Objects.requireNonNull(seen.get());
      long window = schedule.get() >>> SEAT_BITS;
      if (known.window == window) {
        return known.pace;
      }
      Seen next = published;
      if (next == null || next.window != window) {
        try {
          next = new Seen(window, read(window));
        } catch (VirtualMachineError programsOwn) {
          return known.pace;
        }
        // A leader that wakes from a hang inside its target must not earn for the time that it hung.
        known.pace.end = known.pace.trial == null || known.pace.trial.probe == ELSEWHERE ? known.pace.end : known.pace.start;
      }
      VarHandle.acquireFence();
      if (schedule.get() >>> SEAT_BITS == window) {
        seen.compareAndSet(known, next);
      }
    }
  }

  /** The rising line for the window that the leader publishes next. */
  AtomicCounter nextLine() {
    AtomicCounter line = new AtomicCounter(buffer, lineId(nextWindow(schedule.get(), seat)));
    line.set(0);
    return line;
  }

  /** Does nothing unless this process still leads. */
  void publish(Pace pace) {
    long word = schedule.get();
    long window = nextWindow(word, seat);
    if (seatIn(word) != seat) {
      return;
    }
    int at = (lineId(window) + 1) * COUNTER_LENGTH;
    buffer.putDouble(at + SPEEDUP, pace.speedup);
    buffer.putLong(at + START, pace.start);
    buffer.putLong(at + START_DELAY, pace.startDelay);
    buffer.putLong(at + FLOOR, pace.floor);
    buffer.putDouble(at + VISIT_NANOS, pace.trial == null ? 0 : pace.trial.visitNanos());
    published = new Seen(window, pace);
    schedule.compareAndSet(word, window << SEAT_BITS | (seat + 1));
  }

  Load load() {
    return LOADS[(int) load.get()];
  }

  @SuppressWarnings("EnumOrdinal") // All members run the same version.
  void setLoad(Load now) {
    load.set(now.ordinal());
  }

  private Pace read(long window) {
    if (seatIn(window) == NOBODY) {
      return idlePace();
    }
    int at = (lineId(window) + 1) * COUNTER_LENGTH;
    return new Pace(new Trial(ELSEWHERE, buffer.getDouble(at + VISIT_NANOS)), buffer.getDouble(at + SPEEDUP), 0,
        buffer.getLong(at + START), buffer.getLong(at + START_DELAY), buffer.getLong(at + FLOOR),
        new AtomicCounter(buffer, lineId(window)));
  }

  private Pace idlePace() {
    long settled = delay.get();
    return new Pace(null, 0, 0, machine.nanoTime(), settled, settled);
  }

  private static int seatIn(long word) {
    return (int) (word & SEAT_MASK) - 1;
  }

  private static long nextWindow(long schedule, int author) {
    return (((schedule >>> (2 * SEAT_BITS)) + 1) << SEAT_BITS) | (author + 1);
  }

  private static int lineId(long window) {
    return FIRST_WINDOW + 2 * (seatIn(window) * RING + (int) ((window >>> SEAT_BITS) % RING));
  }
}
