package dev.whatif.runtime.internal.survey;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Samples with perf while the program has file descriptors to spare, and with the timer from the moment that it has not. */
final class GuardedPerf implements Sampler {
  /** The descriptors that stay the program's, so that a burst of new threads is noticed before it takes the last. */
  static final long RESERVE = 2048;
  /** Threads start no faster than one in this time. */
  private static final long NANOS_PER_THREAD = 20_000;

  private final PerfSampler perf;
  private final long reserve;
  private final Function<@Nullable String, TimerSampler> timers;
  private volatile @Nullable TimerSampler timer;
  private volatile @Nullable Thread watcher;

  /** {@code timers} makes the timer, given the reason for it. */
  GuardedPerf(PerfSampler perf, long reserve, Function<@Nullable String, TimerSampler> timers) {
    this.perf = perf;
    this.reserve = reserve;
    this.timers = timers;
  }

  /** Returns the descriptors that would be left, unless they are too few. */
  static long requireReserve(long left, long reserve) {
    if (left < reserve) {
      throw PerfLibrary.unusable("it takes a file descriptor for each thread, which would leave the program fewer than " + reserve
          + "; raise ulimit -n", null);
    }
    return left;
  }

  /** The timer, if it has taken over. */
  @Nullable TimerSampler timer() {
    return timer;
  }

  @Override
  public String name() {
    TimerSampler successor = timer;
    return (successor == null ? perf : successor).name();
  }

  @Override
  public synchronized void start() {
    TimerSampler successor = timer;
    if (successor != null) {
      successor.start();
    } else if (watcher == null) {
      try {
        long left = requireReserve(Descriptors.freeOncePerfRuns(), reserve);
        perf.start();
        Thread thread = new Thread(null, () -> watch(left), ProgramThreads.OWN_PREFIX.concat("descriptors"), 0, false);
        thread.setDaemon(true);
        // The program's handler is not for the agent's threads, and the next stretch counts again.
        thread.setUncaughtExceptionHandler((self, error) -> {});
        watcher = thread;
        thread.start();
      } catch (BackendException e) {
        giveWay(e);
      }
    }
  }

  /** Looks again before half of the reserve can be gone, so under a high limit it hardly ever does. */
  private void watch(long atFirst) {
    long left = atFirst;
    while (Thread.currentThread().equals(watcher)) {
      Thread.interrupted(); // A program that interrupts every thread must not make this one spin.
      LockSupport.parkNanos(NANOS_PER_THREAD * (left - reserve / 2));
      synchronized (this) {
        try {
          left = Thread.currentThread().equals(watcher) ? requireReserve(Descriptors.free(), reserve) : left;
        } catch (BackendException e) {
          giveWay(e);
        }
      }
    }
  }

  private void giveWay(BackendException why) {
    watcher = null;
    perf.cutShort();
    TimerSampler successor = timers.apply(String.valueOf(why.getMessage()));
    successor.start();
    timer = successor;
  }

  @Override
  public synchronized void stop(Tally into) {
    endWatch();
    perf.stop(into);
    TimerSampler successor = timer;
    if (successor != null) {
      successor.stop(into);
    }
  }

  @Override
  public synchronized void close() {
    endWatch();
    perf.close();
    TimerSampler successor = timer;
    if (successor != null) {
      successor.close();
    }
  }

  private void endWatch() {
    Thread ended = watcher;
    watcher = null;
    LockSupport.unpark(ended);
  }
}
