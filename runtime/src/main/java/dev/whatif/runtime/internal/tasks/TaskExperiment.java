package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.threads.Listener;
import dev.whatif.speedup.Load;
import dev.whatif.speedup.Trial;

/**
 * Carries out an ordered speedup for as long as any of its tasks runs. Debts end with the last task, since the scheduler
 * settles them. For the tasks' threads.
 */
final class TaskExperiment {
  private final Bench bench;
  private final Listener listener;
  private final Order order;
  private final int probe;
  private final Trial trial;
  private int running;
  private long reportedNanos;
  private boolean abandoned;

  TaskExperiment(Bench bench, Listener listener, Order order) {
    this.listener = listener;
    this.bench = bench;
    this.order = order;
    Target target = order.target();
    probe = target == null ? 0 : bench.weaver().idOf(target);
    trial = new Trial(target == null ? Trial.PLACEBO : probe);
  }

  /** The calling thread's virtual time, once it has paid its debts. */
  long virtualTime() {
    listener.sync();
    // A task may compute for longer than any pause lasts, and what it was let off is no gain.
    return listener.spanStart() + listener.forgivenNanos();
  }

  synchronized void enter() {
    if (abandoned) {
      return;
    }
    if (running++ == 0) {
      bench.arm(trial, probe);
      bench.clock().set(trial, order.speedup(), 0);
    }
    bench.clock().setLoad(running >= Runtime.getRuntime().availableProcessors() ? Load.CROWDED : Load.SPARE);
  }

  /** Returns the target's own time since the last call. */
  synchronized long leave() {
    if (running > 0 && --running == 0) {
      bench.disarm();
    }
    long nanos = trial.ownNanos() - reportedNanos;
    reportedNanos += nanos;
    return nanos;
  }

  /** Gives way to a later order. */
  synchronized void abandon() {
    abandoned = true;
    if (running > 0) {
      running = 0;
      bench.disarm();
    }
  }
}
