package dev.whatif.speedup;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.LongAdder;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The greatest delay of any thread, which never falls. One thread sets the speedup; any thread reads and raises the delay. */
public final class SharedClock {
  private static final int DELAY = BitUtil.CACHE_LINE_LENGTH;
  private static final int CALIBRATION_READS = 64;

  final Machine machine;

  private final UnsafeBuffer counters = new UnsafeBuffer(ByteBuffer.allocate(2 * BitUtil.CACHE_LINE_LENGTH));
  private final LongAdder coreWaitNanos = new LongAdder();
  private volatile Pace pace;
  private volatile Load load = Load.SPARE;
  private volatile long clockCost = Long.MAX_VALUE;
  private long trialStartDelay;

  public SharedClock(Machine machine) {
    this.machine = machine;
    pace = new Pace(null, 0, 0, machine.nanoTime(), 0, 0);
    calibrate();
  }

  /**
   * Starts a window.
   *
   * @param slowdown the share of its own time by which the target is really lengthened before it is sped up
   */
  public void set(Trial trial, double speedup, double slowdown) {
    if (speedup < 0 || speedup >= 1 || slowdown < 0) {
      throw new IllegalArgumentException("speedup " + speedup + ", slowdown " + slowdown);
    }
    // A sleeper's debt outlives its trial by one more, or the next baseline would inherit its lateness.
    long floor = pace.floor;
    if (trial != pace.trial) {
      calibrate();
      floor = Math.max(floor, trialStartDelay);
      trialStartDelay = delayAt(machine.nanoTime());
    }
    replace(trial, speedup, slowdown, floor);
  }

  /** Stops speeding anything up, and forgives all debts. */
  public void idle() {
    replace(null, 0, 0, Long.MAX_VALUE);
  }

  public void setLoad(Load load) {
    this.load = load;
  }

  /** The greatest delay at this time, with that of threads that are still in the target. */
  public long delayAt(long now) {
    long line = pace.lineAt(now);
    return Math.max(line, settledDelay());
  }

  /** For how long threads have been seen to wait for a core, in all. */
  public long coreWaitNanos() {
    return coreWaitNanos.sum();
  }

  void waitedForCore(long nanos) {
    coreWaitNanos.add(nanos);
  }

  /** The greatest delay without what threads in the target have gained since they entered it. */
  long settledDelay() {
    return counters.getLongVolatile(DELAY);
  }

  void raiseTo(long delay) {
    long known = settledDelay();
    while (delay > known && !counters.compareAndSetLong(DELAY, known, delay)) {
      known = settledDelay();
    }
  }

  Pace pace() {
    return pace;
  }

  Load load() {
    return load;
  }

  /** What one reading of the time costs. */
  long clockCost() {
    return clockCost;
  }

  private void replace(@Nullable Trial trial, double speedup, double slowdown, long floor) {
    long now = machine.nanoTime();
    pace.end = now;
    raiseTo(delayAt(now));
    long delay = settledDelay();
    Pace next = new Pace(trial, speedup, slowdown, now, delay, Math.min(floor, delay));
    // A quota is shared by however many threads run, so all CPU time must stretch alike, as it does at a steady rate.
    if (trial != null && speedup > 0 && (trial.isPlacebo() || (load == Load.THROTTLED && trial.hasLongVisits()))) {
      // As if one more thread, which matters to nobody, were always in the target.
      next.join(now, delay);
    }
    pace = next;
  }

  private void calibrate() {
    long first = machine.nanoTime();
    long last = first;
    for (int i = 0; i < CALIBRATION_READS; i++) {
      last = machine.nanoTime();
    }
    clockCost = Math.min(clockCost, (last - first) / CALIBRATION_READS);
  }
}
