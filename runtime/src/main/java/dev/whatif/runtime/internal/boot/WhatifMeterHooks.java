package dev.whatif.runtime.internal.boot;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The calls woven into Micrometer and its users. Defined only if the options name a meter. No method may throw. */
public abstract class WhatifMeterHooks {
  public static volatile @Nullable WhatifMeterHooks installed;

  private final WhatifListener listener;

  /** Hooks that work for as long as this listener does. */
  protected WhatifMeterHooks(WhatifListener listener) {
    this.listener = listener;
  }

  protected abstract void onReading(long nanos);

  protected abstract void onTimer(Object timer, long nanos);

  protected abstract void onCounter(Object counter, double amount);

  protected abstract void onLeaving();

  private static @Nullable WhatifMeterHooks active() {
    WhatifMeterHooks to = installed;
    return to != null && to.listener == WhatifHooks.listener ? to : null;
  }

  /** The program has read a clock, perhaps to begin or end a duration. */
  public static void readNanos(long nanos) {
    WhatifMeterHooks to = active();
    if (to != null) {
      to.onReading(nanos);
    }
  }

  public static void readMillis(long millis) {
    readNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  public static void readInstant(Instant instant) {
    readNanos(TimeUnit.SECONDS.toNanos(instant.getEpochSecond()) + instant.getNano());
  }

  /** First in a timer's {@code record}. This and the next two are followed by {@link #leave}. */
  public static void record(Object timer, long amount, @Nullable TimeUnit unit) {
    WhatifMeterHooks to = active();
    if (to != null) {
      to.onTimer(timer, unit == null ? -1 : unit.toNanos(amount));
    }
  }

  public static void record(Object timer, @Nullable Duration duration) {
    record(timer, duration == null ? -1 : TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS);
  }

  public static void increment(Object counter, double amount) {
    WhatifMeterHooks to = active();
    if (to != null) {
      to.onCounter(counter, amount);
    }
  }

  public static void leave() {
    WhatifMeterHooks to = active();
    if (to != null) {
      to.onLeaving();
    }
  }
}
