package dev.whatif.runtime.internal.experiment;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The time since the agent started, and the experimenting thread's only way to wait, so that it can be stopped at once. */
public final class Ticker {
  /** Unwinds the experimenting thread when the run is over. */
  public static final class Stopped extends Exception {
    private static final long serialVersionUID = 1;
  }

  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000 * MILLISECOND;

  private final long origin = System.nanoTime();
  private final long limit;
  private volatile boolean stopped;
  private volatile boolean interrupted;
  private BooleanSupplier abandoned = () -> false;
  private @Nullable BooleanSupplier interruption;

  /** A ticker that stops by itself after {@code limit} nanoseconds. */
  public Ticker(long limit) {
    this.limit = limit;
  }

  public long now() {
    return System.nanoTime() - origin;
  }

  /** Makes the sleeper's current or next sleep throw. */
  public void stop(Thread sleeper) {
    stopped = true;
    LockSupport.unpark(sleeper);
  }

  /** Whether {@link #stop} was called, as opposed to the time running out. */
  public boolean wasStopped() {
    return stopped;
  }

  /** Ends the study but not the run: sleeps throw until {@link #proceed}. */
  public void interrupt(Thread sleeper) {
    interrupted = true;
    LockSupport.unpark(sleeper);
  }

  /** Interrupts whenever this holds. For the experimenting thread, which asks it at every sleep. */
  public void interruptWhen(BooleanSupplier condition) {
    interruption = condition;
  }

  public void proceed() {
    interrupted = false;
  }

  public boolean isOnlyInterrupted() {
    return interrupted && !stopped && now() < limit;
  }

  /** Whether it was stopped or interrupted, or the time has run out. */
  public boolean isOver() {
    return stopped || interrupted || now() >= limit;
  }

  /** Makes sleeps throw whenever this holds, too. For the experimenting thread, which asks it at every sleep. */
  public void abandonWhen(BooleanSupplier condition) {
    abandoned = condition;
  }

  /** Returns how much too long it slept. */
  public long sleep(long nanos) throws Stopped {
    long end = now() + nanos;
    while (true) {
      long now = now();
      if (interruption != null && interruption.getAsBoolean()) {
        interrupted = true;
      }
      if (isOver() || abandoned.getAsBoolean()) {
        throw new Stopped();
      }
      if (now >= end) {
        return now - end;
      }
      // A program that interrupts every thread must not make this one spin.
      Thread.interrupted();
      LockSupport.parkNanos(Math.min(end, limit) - now);
    }
  }
}
