package dev.whatif.runtime.internal.meters;

/**
 * Turns a duration that the program measured, with whatif's delays in it, into virtual time. A duration is the difference of
 * two readings of a clock, so the virtual time of each reading is kept, and the two are found again by that difference.
 */
final class Readings {
  static final long UNKNOWN = Long.MIN_VALUE;

  private static final int SLOT_BITS = 16;
  private static final long MILLISECOND = 1_000_000;
  private static final long MICROSECOND = 1_000;

  /** One thread's latest readings. */
  static final class Recent {
    private static final int SIZE = 16;

    private final long[] values = new long[SIZE];
    private final long[] virtualTimes = new long[SIZE];
    private int next;
    private int kept;

    private int slot(int age) {
      return (next - 1 - age) & (SIZE - 1);
    }
  }

  /** All threads' readings, each overwriting another. A slot holds time and value ^ time, so that a torn one matches nothing. */
  private final long[] shared = new long[2 << SLOT_BITS];

  void add(Recent own, long value, long virtualTime) {
    own.next++;
    own.kept = Math.min(Recent.SIZE, own.kept + 1);
    own.values[own.slot(0)] = value;
    own.virtualTimes[own.slot(0)] = virtualTime;
    int slot = slotOf(value);
    shared[slot] = virtualTime;
    shared[slot + 1] = value ^ virtualTime;
  }

  /** The virtual length of a duration that this thread has just ended, and any thread began; or {@link #UNKNOWN}. */
  long virtualLength(Recent own, long nanos) {
    // A round duration was probably cut to its unit. It would fit too many pairs, so it must end at the last reading.
    long unit = nanos % MILLISECOND == 0 ? MILLISECOND : nanos % MICROSECOND == 0 ? MICROSECOND : 1;
    for (int endAge = 0; endAge < Math.min(own.kept, unit == MILLISECOND ? 1 : Recent.SIZE); endAge++) {
      long start = virtualStart(own, endAge, nanos, unit);
      if (start != UNKNOWN) {
        return own.virtualTimes[own.slot(endAge)] - start;
      }
    }
    return UNKNOWN;
  }

  private long virtualStart(Recent own, int endAge, long nanos, long unit) {
    long value = own.values[own.slot(endAge)] - nanos;
    long rounded = UNKNOWN;
    for (int age = endAge + 1; age < own.kept; age++) {
      long cutOff = value - own.values[own.slot(age)];
      if (cutOff == 0) {
        return own.virtualTimes[own.slot(age)];
      }
      if (rounded == UNKNOWN && cutOff > 0 && cutOff < unit) {
        rounded = own.virtualTimes[own.slot(age)];
      }
    }
    int slot = slotOf(value);
    long virtualTime = shared[slot];
    return nanos > 0 && (shared[slot + 1] ^ virtualTime) == value ? virtualTime : rounded;
  }

  private static int slotOf(long value) {
    return 2 * (int) ((value * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }
}
