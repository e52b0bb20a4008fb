package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Backend;
import java.util.List;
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
    String whyNotPerf = null;
    if (backend != Backend.TIMER) {
      try {
        return PerfSampler.open(threads, new Backfill(new TimerSampler(threads, recentVirtualThreads, null)));
      } catch (BackendException e) {
        if (backend == Backend.PERF) {
          throw e;
        }
        whyNotPerf = e.getMessage();
      }
    }
    return new TimerSampler(threads, recentVirtualThreads, whyNotPerf).checked();
  }

  /** Why {@code auto} took the timer, or null if it did not. */
  public static @Nullable String whyNotPerf(Sampler sampler) {
    return sampler instanceof TimerSampler timer ? timer.whyNotPerf() : null;
  }
}
