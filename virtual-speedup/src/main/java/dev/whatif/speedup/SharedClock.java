package dev.whatif.speedup;

import java.util.concurrent.atomic.LongAdder;
import org.agrona.concurrent.status.AtomicCounter;
import org.jspecify.annotations.Nullable;

/** The greatest delay of any thread, which never falls. One thread sets the speedup; any thread reads and raises the delay. */
public final class SharedClock {
  /** Hears of each new window, on the thread that sets it. */
  public interface Observer {
    /** The trial is null when experiments stop. */
    void paceChanged(@Nullable Trial trial, double speedup, double slowdown, long delay);
  }

  private static final int CALIBRATION_READS = 64;

  final Machine machine;

  private final LongAdder coreWaitNanos = new LongAdder();
  private volatile AtomicCounter settled = Counters.local();
  private volatile @Nullable GroupClock group;
  private volatile Pace ownPace;
  private volatile Load load = Load.SPARE;
  private volatile long clockCost = Long.MAX_VALUE;
  private long trialStartDelay;
  private @Nullable Observer observer;

  public SharedClock(Machine machine) {
    this.machine = machine;
    ownPace = new Pace(null, 0, 0, machine.nanoTime(), 0, 0);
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
    Pace pace = pace();
    long floor = pace.floor;
    if (trial != pace.trial) {
      calibrate();
      floor = Math.max(floor, trialStartDelay);
      trialStartDelay = delayAt(machine.nanoTime());
    }
    replace(trial, speedup, slowdown, floor);
  }

  /** Stops speeding anything up, and forgives all debts. In a group, gives up the lead. */
  public void idle() {
    replace(null, 0, 0, Long.MAX_VALUE);
    GroupClock joined = group;
    if (joined != null) {
      joined.resign();
    }
  }

  /** Makes this the group's clock, which only its leader can set. */
  public void join(GroupClock joined) {
    group = joined;
    settled = joined.delay;
  }

  /** Makes this an idle clock of its own again. */
  public void leave() {
    AtomicCounter own = Counters.local();
    own.set(settledDelay());
    settled = own;
    ownPace = new Pace(null, 0, 0, machine.nanoTime(), own.get(), own.get());
    group = null;
  }

  public boolean isInGroup() {
    return group != null;
  }

  public void showTo(Observer observer) {
    this.observer = observer;
  }

  public void setLoad(Load load) {
    this.load = load;
    GroupClock joined = group;
    if (joined != null) {
      joined.setLoad(load);
    }
  }

  /** The greatest delay at this time, with that of threads that are still in the target. */
  public long delayAt(long now) {
    long line = pace().lineAt(now);
    return Math.max(line, settledDelay());
  }

  /** For how long threads have been seen to wait for a core, in all. */
  public long coreWaitNanos() {
    GroupClock joined = group;
    return joined == null ? coreWaitNanos.sum() : joined.coreWait.get();
  }

  void waitedForCore(long nanos) {
    GroupClock joined = group;
    if (joined == null) {
      coreWaitNanos.add(nanos);
    } else {
      joined.coreWait.getAndAdd(nanos);
    }
  }

  /** The greatest delay without what threads in the target have gained since they entered it. */
  long settledDelay() {
    return settled.get();
  }

  void raiseTo(long delay) {
    Counters.raise(settled, delay);
  }

  Pace pace() {
    GroupClock joined = group;
    return joined == null ? ownPace : joined.pace();
  }

  Load load() {
    GroupClock joined = group;
    return joined == null ? load : joined.load();
  }

  /** What one reading of the time costs. */
  long clockCost() {
    return clockCost;
  }

  private void replace(@Nullable Trial trial, double speedup, double slowdown, long floor) {
    GroupClock joined = group;
    long now = machine.nanoTime();
    Pace last = pace();
    if (joined != null && !joined.leads()) {
      return;
    }
    last.end = now;
    raiseTo(delayAt(now));
    long delay = settledDelay();
    Pace next = new Pace(trial, speedup, slowdown, now, delay, Math.min(floor, delay),
        joined == null ? Counters.local() : joined.nextLine());
    // A quota is shared by however many threads run, so all CPU time must stretch alike, as it does at a steady rate.
    if (trial != null && speedup > 0 && (trial.isPlacebo() || (load == Load.THROTTLED && trial.hasLongVisits()))) {
      // As if one more thread, which matters to nobody, were always in the target.
      next.join(now, delay);
    }
    if (joined == null) {
      ownPace = next;
    } else {
      joined.publish(next);
    }
    if (observer != null) {
      observer.paceChanged(trial, speedup, slowdown, delay);
    }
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
