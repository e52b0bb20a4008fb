package dev.whatif.speedup;

import org.jspecify.annotations.Nullable;

/** One thread's visits to the target. Long ones are all timed; short ones are counted, and a random sample is timed. */
public final class Visits {
  private final Ledger ledger;

  private @Nullable Trial trial;
  private int probe;
  private int untilTimed;
  /** How many visits the next timed one stands for. */
  private int weight = 1;
  private int timedVisits;
  private boolean sampling;
  private long sampleStart;
  private long clockCost;
  /** One bit for each open call back into scope: whether it interrupted the target. */
  private long suspended;
  private long random;

  Visits(Ledger ledger) {
    this.ledger = ledger;
    random = (ledger.now + System.identityHashCode(this)) * 0x9E3779B97F4A7C15L | 1;
  }

  /** Counts the beginning of a visit. Returns false if that is not enough and {@link #enter} must be called. */
  public boolean tryEnter(int probe) {
    if (probe != this.probe || untilTimed <= 1) {
      return false;
    }
    if (!ledger.inTarget) {
      untilTimed--;
      ledger.inTarget = true;
    }
    return true;
  }

  /** Ends a visit that was only counted. Returns false if {@link #exit} must be called. */
  public boolean tryExit() {
    if (ledger.timing || sampling) {
      return false;
    }
    ledger.inTarget = false;
    return true;
  }

  /** The thread is in the target of this probe. */
  public void enter(int probe) {
    if (ledger.inTarget && ledger.pace == ledger.shared.pace()) {
      return;
    }
    ledger.update();
    Trial current = ledger.pace.trial;
    if (current == null || current.probe != probe || ledger.inTarget) {
      return;
    }
    if (current != trial) {
      trial = current;
      this.probe = probe;
      timedVisits = 0;
      draw(current);
    }
    ledger.inTarget = true;
    sampling = false;
    if (--untilTimed > 0) {
      return;
    }
    ledger.visitNanos = 0;
    ledger.visitHooked = false;
    ledger.visitWaited = false;
    if (weight == 1) {
      ledger.timing = true;
      ledger.show();
    } else {
      sampling = true;
    }
  }

  /** Follows {@link #enter} as the last thing before the target, since a short visit is timed to the nanosecond. */
  public void entered() {
    if (sampling) {
      // The pauses keep the processor from starting the target while it is still reading the clock.
      long before = ledger.machine.nanoTime();
      Thread.onSpinWait();
      sampleStart = ledger.machine.nanoTime();
      clockCost = sampleStart - before;
      Thread.onSpinWait();
    }
  }

  /** The thread left the target at this time. */
  public void exit(long end) {
    boolean sampled = sampling;
    boolean uninterrupted = ledger.now <= sampleStart;
    sampling = false;
    long offCore = ledger.update(end, ledger.shared.delayAt(end));
    Trial current = trial;
    if (current == null || !ledger.inTarget) {
      return;
    }
    if (ledger.timing) {
      current.timed(ledger.visitNanos, ++timedVisits);
    } else if (sampled) {
      // Waits are booked in full as they end, so a visit that held one says nothing about the rest.
      if (uninterrupted && offCore == 0 && clockCost < Ledger.SLACK_NANOS) {
        current.timed(end - sampleStart - clockCost, ++timedVisits);
      }
      ledger.earn((long) (weight * Math.min(current.shortVisitNanos(), Ledger.LONG_NANOS)), ledger.pace.speedup);
    }
    if (ledger.timing || sampled) {
      current.visited(weight, ledger.visitHooked && !ledger.visitWaited);
    }
    ledger.timing = false;
    serveSlowdown(current);
    ledger.hide();
    ledger.inTarget = false;
    if (untilTimed <= 0) {
      draw(current);
    }
  }

  /** Code in scope is called back from code out of scope. Returns whether the target must be left meanwhile. */
  public boolean suspend() {
    suspended = suspended << 1 | (ledger.inTarget ? 1 : 0);
    return ledger.inTarget;
  }

  /** That call ends. Returns whether the target must be entered again. */
  public boolean resume() {
    boolean interrupted = (suspended & 1) != 0;
    suspended >>>= 1;
    return interrupted;
  }

  /** Really lengthens the visit. The added time is the target's, so it is sped up like the rest. */
  private void serveSlowdown(Trial current) {
    Pace pace = ledger.pace;
    if (pace.slowdown == 0) {
      return;
    }
    long start = ledger.now;
    long deadline = ledger.allowance.begin(start, 0);
    long own = (long) (pace.slowdown * ledger.unslowedNanos);
    long whole = current.slowsWholeVisits() ? own + (long) (pace.slowdown * ledger.unslowedDoubtfulNanos) : 0;
    // Spinning for the own time waits for a core as often as the visit did. What is left of the whole was spent blocked.
    while ((own > 0 || ledger.now - start < whole) && ledger.pace == pace && ledger.now < deadline) {
      long before = ledger.now;
      long asked = Math.min(own > 0 ? own : start + whole - before, deadline - before);
      long offCore = 0;
      if (own <= 0 || current.waitsOutside()) {
        ledger.machine.rest(asked, false);
        ledger.skipTo(ledger.machine.nanoTime());
      } else {
        ledger.machine.spin(asked);
        offCore = ledger.update();
      }
      long served = ledger.now - before - offCore;
      ledger.delay += (long) (pace.speedup * served);
      own -= served;
    }
    ledger.allowance.end(ledger.now);
    current.addSlowdown(ledger.now - start);
    ledger.unslowedNanos = 0;
    ledger.unslowedDoubtfulNanos = 0;
  }

  /** A geometric gap has no memory, so neither a short-lived thread nor a pattern in the visits biases the sample. */
  private void draw(Trial current) {
    weight = current.stride();
    untilTimed = 1;
    if (weight > 1) {
      random ^= random << 13;
      random ^= random >>> 7;
      random ^= random << 17;
      untilTimed += (int) (Math.log(((random >>> 11) + 1) * 0x1p-53) / Math.log(1 - 1.0 / weight));
    }
  }
}
