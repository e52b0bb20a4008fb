package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Backend;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the sampling backend. */
public final class Samplers {
  private Samplers() {}

  /**
   * Opens a backend. Call it early: perf tells inlined methods apart only in code that is compiled afterwards.
   *
   * @param ownThreads threads to leave out, besides those named {@code whatif-*}
   * @param recentVirtualThreads the virtual threads that may be running, which the timer cannot find by itself
   * @throws BackendException if the backend cannot work
   */
  public static Sampler open(Backend backend, Predicate<Thread> ownThreads, Supplier<List<Thread>> recentVirtualThreads) {
    ProgramThreads threads = new ProgramThreads(ownThreads);
    Function<@Nullable String, TimerSampler> timers = why -> new TimerSampler(threads, recentVirtualThreads, why);
    String whyNotPerf = null;
    if (backend != Backend.TIMER) {
      try {
        PerfLibrary.requirePlatform();
        // A user who insists on perf under a low limit accepts a smaller reserve.
        long reserve = backend == Backend.PERF ? Math.min(GuardedPerf.RESERVE, Descriptors.limit() / 2) : GuardedPerf.RESERVE;
        GuardedPerf.requireReserve(Descriptors.freeOncePerfRuns(), reserve);
        return new GuardedPerf(PerfSampler.open(threads, new Backfill(timers.apply(null))), reserve, timers);
      } catch (BackendException e) {
        if (backend == Backend.PERF) {
          throw e;
        }
        whyNotPerf = e.getMessage();
      }
    }
    return timers.apply(whyNotPerf).checked();
  }

  /** Why the timer has taken perf's place, or null if it has not. */
  public static @Nullable String whyNotPerf(Sampler sampler) {
    Sampler inUse = sampler instanceof GuardedPerf perf ? perf.timer() : sampler;
    return inUse instanceof TimerSampler timer ? timer.whyNotPerf() : null;
  }
}
