package dev.whatif.speedup;

import org.jspecify.annotations.Nullable;

/**
 * One thread's delay. The thread owes what the shared delay gains while it runs or waits for the outside world, and is
 * credited with what it gains while the thread waits for a core. So every busy core loses exactly the shared delay.
 */
final class Ledger {
  /** Smaller debts are carried, since paying them would cost more than they are. */
  static final long SLACK_NANOS = 2_000;
  /** A shorter stretch cannot hide a wait for a core, so the costly CPU clock is not read for it. */
  static final long LONG_NANOS = 30_000;

  /** Hooks come in bursts, so a thread may pay this much in advance by reading the clock. */
  private static final long ADVANCE_NANOS = 8_000;
  private static final long THROTTLE_NANOS = 1_000_000;
  private static final long HABIT_NANOS = 100_000_000;

  final SharedClock shared;
  final Machine machine;

  long delay;
  /** When the books were last brought up to date, and the shared delay then. */
  long now;
  long sharedDelay;
  Pace pace;
  /** Time off the core since then, which stands in for a CPU clock that the thread lacks. */
  long knownOffCore;

  /** Whether the thread is in the target, and whether the time that passes is booked to it. */
  boolean inTarget;
  boolean timing;
  /** The own time of the current visit. */
  long visitNanos;
  /** Own time for which the slowdown has not been served. */
  long unslowedNanos;
  /** The same for the time in the target that may be its own, though no hook says so. */
  long unslowedDoubtfulNanos;
  /** Whether the current visit has reached a hook, and whether it has waited at one. */
  boolean visitHooked;
  boolean visitWaited;
  final PauseAllowance allowance;
  /** A monitor was entered since the last update, while the shared delay stood still. */
  boolean mayHaveBlocked;

  private long cpuTime;
  /** Time off the core less time on it, outside the waits that hooks see, of late. */
  private long offCoreLead;
  private @Nullable Pace joined;

  Ledger(SharedClock shared) {
    this.shared = shared;
    machine = shared.machine;
    pace = shared.pace();
    now = machine.nanoTime();
    sharedDelay = shared.delayAt(now);
    delay = sharedDelay;
    cpuTime = machine.cpuTime();
    allowance = new PauseAllowance(now);
  }

  /** Backdates the books to the thread's start. Returns false if there is no CPU clock to tell how long it has run. */
  boolean startedBy(Signal start) {
    now = start.at();
    sharedDelay = start.sharedDelay();
    delay = Math.max(start.delay(), pace.floor);
    if (cpuTime == Machine.NO_CPU_CLOCK) {
      return false;
    }
    cpuTime = 0;
    return true;
  }

  /** Whether a debt is possible, told without reading the clock. */
  boolean mayOwe() {
    return surelyOwes() || shared.pace().isRising();
  }

  /** Whether the debt at this time, which was read for no other purpose, is small enough to be carried. */
  boolean carries(long time) {
    long reached = shared.delayAt(time);
    creditReading(reached);
    return reached - delay <= SLACK_NANOS;
  }

  /** A baseline does not pay for a hook's reading of the clock, so it counts as a pause. */
  void creditReading(long reached) {
    long cost = shared.clockCost();
    creditUpTo(reached + ADVANCE_NANOS, timing ? (long) ((1 - pace.speedup) * cost) : cost);
  }

  /** Whether the debt is too large to be carried even without what threads in the target are gaining. */
  boolean surelyOwes() {
    return shared.settledDelay() - delay > SLACK_NANOS;
  }

  long debt() {
    return sharedDelay - delay;
  }

  /** How fast the shared delay has grown in this window so far. */
  double meanRate() {
    return Math.max(0, Math.min(pace.speedup, (sharedDelay - pace.startDelay) / (double) Math.max(1, now - pace.start)));
  }

  /** Books the time since the last update as running. Returns the part for which the thread was off its core. */
  long update() {
    long time = machine.nanoTime();
    return update(time, shared.delayAt(time));
  }

  /** The same, crediting time off the core only with shared delay up to {@code creditableUntil}. */
  long update(long until, long creditableUntil) {
    long time = until;
    long creditable = creditableUntil;
    long reached = shared.delayAt(time);
    long offCore = offCore(time - now);
    long preempted = time - now < LONG_NANOS || cpuTime == Machine.NO_CPU_CLOCK ? 0 : machine.nanoTime() - time;
    if (preempted >= LONG_NANOS) {
      // Reading the CPU clock made the system notice that the stretch had used its turn up, so the wait belongs to the stretch.
      time += preempted;
      offCore += preempted;
      long gained = shared.delayAt(time) - reached;
      reached += gained;
      creditable += gained;
    }
    long elapsed = time - now;
    if (timing) {
      earn(now, time, elapsed - offCore);
    }
    if (!mayHaveBlocked) {
      offCoreLead = Math.max(-HABIT_NANOS, Math.min(HABIT_NANOS, offCoreLead + 2 * offCore - elapsed));
      if (timing && offCore > 0 && pace.trial != null) {
        pace.trial.addOffCore(offCore);
        unslowedDoubtfulNanos += offCore;
      }
    }
    if (offCore > 0 && (!mayHaveBlocked || shared.load() != Load.SPARE)) {
      long limit = Math.max(creditable, keepPaceWhileThrottled(offCore));
      creditUpTo(limit, gainedOffCore(limit - sharedDelay, elapsed, offCore));
      reached = Math.max(reached, limit);
      if (!mayHaveBlocked) {
        shared.waitedForCore(offCore);
      }
    }
    mayHaveBlocked = false;
    moveTo(time, reached);
    return offCore;
  }

  /** Whether the thread has been off its core for most of the time that no hook took for a wait. */
  boolean waitsUnseen() {
    return offCoreLead > HABIT_NANOS / 10;
  }

  /** A thread that blocks at a hook is no I/O loop, and what it has lost was to other threads on its core. */
  void blockedAtAHook() {
    visitWaited = true;
    offCoreLead = Math.min(0, offCoreLead);
  }

  /** Closes a stretch in which the thread did not run the program, and which the caller has booked. */
  void skipTo(long time) {
    long reached = shared.delayAt(time);
    offCore(time - now);
    moveTo(time, reached);
  }

  /** Books {@code own} nanoseconds of the stretch from {@code from} to {@code to} to the target. */
  void earn(long from, long to, long own) {
    Pace current = shared.pace();
    double speedup = pace.speedup * pace.overlap(from, to);
    if (current != pace && current.trial == pace.trial) {
      speedup += current.speedup * current.overlap(from, to);
    }
    visitNanos += own;
    earn(own, speedup);
  }

  void earn(long own, double speedup) {
    delay += (long) (speedup * own);
    if (pace.trial != null) {
      pace.trial.addOwn(own);
    }
    if (pace.slowdown > 0) {
      unslowedNanos += own;
    }
  }

  /** Adds up to {@code credit}, but only to cancel debt: waiting never puts a thread ahead. */
  void creditUpTo(long limit, long credit) {
    if (credit > 0 && limit > delay) {
      delay += Math.min(credit, limit - delay);
    }
  }

  /** Lets other threads see this one's delay grow while it is in a long visit. */
  void show() {
    if (joined == null && inTarget && pace.speedup > 0 && pace.trial != null && pace.trial.hasLongVisits()) {
      joined = pace;
      pace.join(now, delay);
    }
  }

  /** Publishes the delay so far, and stops showing it as growing. */
  void hide() {
    Pace was = joined;
    if (was != null) {
      shared.raiseTo(Math.max(Math.min(delay, was.ceilingAt(now)), was.lineAt(now)));
      was.leave();
      joined = null;
    } else if (inTarget && delay - sharedDelay > SLACK_NANOS) {
      shared.raiseTo(Math.min(delay, pace.ceilingAt(now)));
    }
  }

  /** The system often takes the core away in this very call, so the time and the shared delay are both read before it. */
  private long offCore(long elapsed) {
    if (cpuTime == Machine.NO_CPU_CLOCK) {
      long known = Math.min(elapsed, knownOffCore);
      knownOffCore = 0;
      return known;
    }
    if (elapsed < LONG_NANOS) {
      cpuTime += elapsed;
      return 0;
    }
    long before = cpuTime;
    cpuTime = machine.cpuTime();
    long gap = Math.min(elapsed, elapsed - (cpuTime - before));
    return gap < SLACK_NANOS ? 0 : gap;
  }

  /** How much of what the shared delay gained in a stretch fell into the part spent off the core. */
  private long gainedOffCore(long gained, long elapsed, long offCore) {
    Trial trial = pace.trial;
    if (trial == null || !trial.hasLongVisits() || pace != shared.pace() || shared.load() != Load.CROWDED) {
      return (long) (gained * (offCore / (double) elapsed));
    }
    // The thread that took the core may be the one in the target, so the rate at this moment says more than the mean.
    long gainedOnCore = pace.isRising() ? (long) (pace.speedup * (elapsed - offCore)) : 0;
    return Math.min(gained - gainedOnCore, (long) (pace.speedup * offCore));
  }

  /** A quota stops the program for less time when it needs less CPU, so the delay keeps its pace while nothing runs. */
  private long keepPaceWhileThrottled(long offCore) {
    if (offCore < THROTTLE_NANOS || shared.load() != Load.THROTTLED || pace != shared.pace()) {
      return 0;
    }
    long reached = sharedDelay + (long) (meanRate() * offCore);
    shared.raiseTo(reached);
    return reached;
  }

  private void moveTo(long time, long reached) {
    now = time;
    Pace current = shared.pace();
    if (current != pace) {
      boolean shown = joined != null;
      joined = null;
      if (current.trial != pace.trial) {
        inTarget = false;
        timing = false;
      }
      pace = current;
      unslowedNanos = 0;
      unslowedDoubtfulNanos = 0;
      delay = Math.max(delay, current.floor);
      if (shown) {
        show();
      }
    }
    sharedDelay = reached;
  }
}
