package dev.whatif.speedup;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's virtual clock: what its waits do to it, and how it pauses. Only that thread may use it. */
public final class ThreadClock {
  /**
   * No pause is longer, so that the program's timeouts and heartbeats survive. The rest of the debt is forgiven. The manual
   * promises 250 ms, and a pause can end late.
   */
  public static final long MAX_PAUSE_NANOS = 225_000_000;

  /** With cores to spare, a thread takes up to this long to start running. That is not a wait for anybody. */
  private static final long WAKE_UP_NANOS = 100_000;
  private static final long TIMER_NANOS = 400_000;
  /** Another process can keep a core this long. A baseline has no rest to wake from, so that lateness is part of the pause. */
  private static final long TURN_NANOS = 8_000_000;
  private static final long UNCONTENDED_NANOS = 500;

  private final Ledger ledger;
  private final SharedClock shared;
  private final Machine machine;
  private final Visits visits;

  private long replyAt = Signal.NO_REPLY;
  private long delayAtReply;
  private long owedForReply;
  private long outsideUntil;
  private long deferred;
  private boolean pausing;
  private long glancedAt;
  private long forgiven;

  /**
   * The clock of the calling thread.
   *
   * @param start the signal that started it, if that was seen
   */
  public ThreadClock(SharedClock shared, @Nullable Signal start) {
    this.shared = shared;
    machine = shared.machine;
    ledger = new Ledger(shared);
    visits = new Visits(ledger);
    if (start != null && !ledger.startedBy(start)) {
      wokenBy(start);
    }
  }

  public Visits visits() {
    return visits;
  }

  /** Whether {@link #settle} or a monitor's hook has anything to do. Reads no clock. */
  public boolean mayOwe() {
    return ledger.mayOwe();
  }

  /** Returns false if {@link #settle} has anything to do. Reads the clock at most once. */
  public boolean trySettle() {
    ledger.visitHooked = true;
    if (ledger.surelyOwes()) {
      return false;
    }
    if (!shared.pace().isRising()) {
      return true;
    }
    glancedAt = machine.nanoTime();
    return ledger.carries(glancedAt);
  }

  /** Pauses until no other clock is behind this one. The pause keeps the core, as the running that it stands for did. */
  public void settle() {
    ledger.update();
    if (ledger.pace.speedup > 0) {
      ledger.creditReading(ledger.sharedDelay);
    }
    payOnCore();
  }

  /** The virtual time. */
  public long read() {
    ledger.update();
    return ledger.now - ledger.delay;
  }

  /** The real time of the last {@link #read}, or at which the current wait began. */
  public long realTime() {
    return ledger.now;
  }

  /** Settles up, and returns what the thread or threads that {@code key} names must know when they wake. */
  public Signal signal(int key) {
    ledger.update();
    payOnCore();
    // The woken thread owes for the reply's time now.
    deferred = 0;
    return notice(key);
  }

  /** The same for a thread that has just settled up, and may not be waking anybody. */
  public Signal notice(int key) {
    ledger.visitHooked = true;
    return new Signal(key, ledger.now, ledger.delay, ledger.sharedDelay, replyAt, ledger.delay - delayAtReply, owedForReply,
        ledger.waitsUnseen());
  }

  /** A monitor was entered. Returns false if noting that is not enough, and {@link #enteredMonitor} must be called. */
  public boolean tryEnteredMonitor(boolean settledBefore) {
    long before = glancedAt;
    // Even a small debt is not this thread's if it arose while the thread was blocked.
    if (!trySettle() || (settledBefore && glancedAt - before > UNCONTENDED_NANOS)) {
      return false;
    }
    ledger.mayHaveBlocked = true;
    return true;
  }

  /** Says before {@link #enteredMonitor} for how long a thread that has no CPU clock was blocked. */
  public void wasBlocked(long nanos) {
    ledger.knownOffCore = nanos;
  }

  /**
   * A monitor was entered.
   *
   * @param settledBefore whether the thread settled up just before, so that any debt arose while it was blocked
   */
  public void enteredMonitor(boolean settledBefore) {
    long now = machine.nanoTime();
    long released = delayBeforeWakeUp(now);
    ledger.mayHaveBlocked = true;
    long offCore = ledger.update(now, released);
    if (offCore > 0 && ledger.pace.trial != null) {
      ledger.pace.trial.wokeUp();
    }
    if (settledBefore || shared.load() == Load.SPARE) {
      ledger.creditUpTo(released, settledBefore ? Long.MAX_VALUE : offCore);
    }
    ledger.creditReading(ledger.sharedDelay);
  }

  /** Settles up before a wait. One of {@link #wokenBy}, {@link #woken}, {@link #endedOutside} and {@link #didNotWait} follows. */
  public void beginWait() {
    ledger.visitHooked = true;
    ledger.update();
    payOnCore();
    Trial trial = ledger.pace.trial;
    if (trial != null && trial.waitsOutside()) {
      ledger.show();
    } else {
      ledger.hide();
    }
  }

  /** Whether the current wait is too young to have blocked. */
  public boolean justBeganWait() {
    return machine.nanoTime() - ledger.now < Ledger.LONG_NANOS;
  }

  /** Ends a wait that did not block. Its time counts as running. */
  public void didNotWait() {
    ledger.update();
    ledger.show();
  }

  /**
   * Ends a wait by taking over the waker's clock. If the waker only passed on a reply from the outside world, the time
   * until that reply is this thread's own.
   *
   * @return the time spent waiting for the outside world; if there is any, {@link #rest} or {@link #defer} follows
   */
  public long wokenBy(Signal signal) {
    long start = ledger.now;
    long now = machine.nanoTime();
    long outside = signal.replyAt() > start ? signal.replyAt() - start : 0;
    if (outside > 0) {
      owedForReply = signal.owedForReply();
      bookOutside(start, signal.replyAt());
      ledger.creditUpTo(signal.delay(), signal.delaySinceReply());
    } else {
      ledger.creditUpTo(signal.delay(), signal.at() - start);
      if (signal.fromUnseenWait() && ledger.inTarget && ledger.pace.trial != null) {
        ledger.pace.trial.addRelayed(now - start);
        ledger.unslowedDoubtfulNanos += now - start;
      }
    }
    creditWaitForCore(now, Math.max(start, signal.at()), Math.max(ledger.sharedDelay, signal.sharedDelay()), WAKE_UP_NANOS);
    endWait(now, outside > 0);
    return outside;
  }

  /** Ends a wait for a thread whose signal was not seen. */
  public void woken() {
    long now = machine.nanoTime();
    ledger.creditUpTo(delayBeforeWakeUp(now), now - ledger.now);
    endWait(now, false);
  }

  /**
   * Ends a wait for the outside world, which is this thread's own time. {@link #rest} or {@link #defer} follows.
   *
   * @param timeout when the wait was due to end, from its beginning; lateness beyond that is nobody's to speed up
   * @return the time spent waiting for the outside world
   */
  public long endedOutside(long timeout) {
    long start = ledger.now;
    long now = machine.nanoTime();
    long outside = Math.max(0, Math.min(timeout, now - start));
    long gained = shared.delayAt(now) - ledger.sharedDelay;
    owedForReply = Long.MAX_VALUE;
    bookOutside(start, start + outside);
    long delayWhenDue = ledger.sharedDelay + (long) (gained * (outside / (double) Math.max(1, now - start)));
    creditWaitForCore(now, start + outside, delayWhenDue, TIMER_NANOS);
    endWait(now, true);
    return outside;
  }

  /**
   * Pays for a wait for the outside world by waiting longer, off the core.
   *
   * @param signals if not null, the program's park has yet to return: it goes on until this gives a signal
   */
  public void rest(@Nullable Supplier<@Nullable Signal> signals) {
    if (ledger.debt() <= Ledger.SLACK_NANOS) {
      return;
    }
    ledger.hide();
    long deadline = ledger.allowance.begin(ledger.now, ledger.pace.speedup);
    boolean crowded = shared.load() == Load.CROWDED;
    while (owes(deadline)) {
      long start = ledger.now;
      // Each rest ends in a wait for a core if those are scarce, so one must do, for the debt to come too.
      long asked = Math.min((long) (ledger.debt() / (crowded ? 1 - ledger.meanRate() : 1)), deadline - start);
      pausing = true;
      machine.rest(asked, signals != null);
      pausing = false;
      Signal signal = signals == null ? null : signals.get();
      if (signal != null) {
        // In virtual time the signal came before the timeout.
        ledger.delay = Math.max(ledger.delay, signal.delay());
        ledger.skipTo(machine.nanoTime());
        break;
      }
      long now = machine.nanoTime();
      long paid = Math.min(now - start, asked + Ledger.SLACK_NANOS + wakeUpAllowance(TURN_NANOS));
      long reached = shared.delayAt(now);
      ledger.delay += paid;
      ledger.creditUpTo(reached, (long) ((reached - ledger.sharedDelay) * (1 - paid / (double) Math.max(1, now - start))));
      ledger.skipTo(now);
      if (crowded && paid >= asked) {
        // What is left over is as often a surplus as a debt, and paying it on a core would waste that core.
        ledger.delay = reached;
        break;
      }
    }
    ledger.allowance.end(ledger.now);
    ledger.show();
  }

  /**
   * Puts off paying for a wait for the outside world until {@link #charge}.
   *
   * @param relay whether this thread waited on behalf of others: one that it wakes then takes the wait over
   */
  public void defer(boolean relay) {
    deferred = Math.max(0, ledger.debt());
    ledger.delay += deferred;
    if (relay) {
      // An idle worker that is handed a request did not wait for it all along: only the I/O thread's wait led to it.
      deferred = Math.min(deferred, owedForReply);
      owedForReply = deferred;
      replyAt = outsideUntil;
      delayAtReply = ledger.delay;
    }
  }

  public boolean hasDeferred() {
    return deferred != 0;
  }

  /** The thread acts on the reply itself, so the wait that it deferred was its own. */
  public void charge() {
    ledger.delay -= deferred;
    deferred = 0;
    ledger.update();
    ledger.delay = Math.max(ledger.delay, ledger.pace.floor);
    rest(null);
  }

  /** The debts that were too long for one pause, in all. */
  public long forgivenNanos() {
    return forgiven;
  }

  /** Whether the thread is in the target. */
  public boolean inTarget() {
    return ledger.inTarget;
  }

  /** Whether the thread is in the target of the trial under way. Any thread may ask, and may get a stale answer. */
  public boolean isInCurrentTarget() {
    return ledger.inTarget && ledger.pace.trial == shared.pace().trial;
  }

  /** Whether the thread is paying a debt. The same holds. */
  public boolean isPausing() {
    return pausing;
  }

  private void payOnCore() {
    if (ledger.debt() <= Ledger.SLACK_NANOS) {
      return;
    }
    boolean timing = ledger.timing;
    ledger.timing = false;
    ledger.hide();
    long deadline = ledger.allowance.begin(ledger.now, ledger.pace.speedup);
    pausing = true;
    while (owes(deadline)) {
      long start = ledger.now;
      machine.spin(Math.min(ledger.debt(), deadline - start));
      long offCore = ledger.update();
      ledger.delay += ledger.now - start - offCore;
    }
    pausing = false;
    ledger.allowance.end(ledger.now);
    ledger.timing = timing && ledger.inTarget;
    ledger.show();
  }

  private boolean owes(long deadline) {
    if (ledger.now >= deadline) {
      forgiven += Math.max(0, ledger.debt());
      ledger.delay = Math.max(ledger.delay, ledger.sharedDelay);
    }
    return ledger.debt() > 0;
  }

  private void bookOutside(long start, long end) {
    outsideUntil = end;
    if (ledger.inTarget) {
      ledger.earn(start, end, end - start);
    }
  }

  private void creditWaitForCore(long now, long runnableAt, long delayThen, long usualLateness) {
    long late = now - runnableAt;
    long forCore = late - wakeUpAllowance(usualLateness);
    if (late > usualLateness) {
      shared.waitedForCore(late);
    }
    if (forCore > 0) {
      long reached = shared.delayAt(now);
      ledger.creditUpTo(reached, (long) ((reached - delayThen) * (forCore / (double) late)));
    }
  }

  private void endWait(long now, boolean outside) {
    replyAt = Signal.NO_REPLY;
    deferred = 0;
    // A write to a socket can take a while, and yet waits for nothing.
    if (now - ledger.now > TIMER_NANOS) {
      ledger.blockedAtAHook();
    }
    ledger.skipTo(now);
    Trial trial = ledger.pace.trial;
    if (trial != null && !outside) {
      trial.wokeUp();
    }
    if (ledger.inTarget && trial != null) {
      trial.waited(outside);
      // The line that others were shown may have run ahead of the delay that was earned.
      ledger.hide();
      ledger.show();
    }
  }

  /** The shared delay, less that of a visit so young that it began while this thread was waking up. */
  private long delayBeforeWakeUp(long now) {
    long settled = shared.settledDelay();
    long reached = shared.delayAt(now);
    return reached - settled <= shared.pace().speedup * wakeUpAllowance(WAKE_UP_NANOS) ? settled : reached;
  }

  private long wakeUpAllowance(long usual) {
    return shared.load() == Load.CROWDED ? 0 : usual;
  }
}
