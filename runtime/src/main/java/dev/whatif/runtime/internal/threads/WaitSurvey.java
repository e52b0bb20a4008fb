package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.survey.Tally;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks at the stacks of waits that the outside world ended: to find candidates, and to tell a waiter from an I/O thread. */
public final class WaitSurvey {
  private static final long FIRST_QUANTUM_NANOS = 4_000_000;
  private static final int SAMPLES_PER_DOUBLING = 100;
  /** A stack is costly, so a thread whose waits keep giving the same answer is checked only now and then. */
  private static final int LOOKS_TO_TRUST = 8;
  private static final int WAITS_PER_CHECK = 256;

  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Sample(StackTraceElement[] stack, long nanos, Context context, long thread, long at) {}

  private final Predicate<String> scope;
  /** A hook may run under a class loader's lock, so it must not wait for the tally's, whose holder loads classes. */
  private final Queue<Sample> taken = new ConcurrentLinkedQueue<>();
  private final AtomicInteger samples = new AtomicInteger();
  private volatile @Nullable Tally tally;

  public WaitSurvey(Predicate<String> scope) {
    this.scope = scope;
  }

  /** Samples waits for this tally from now on; null stops that, and hands the samples over. */
  public void sampleInto(@Nullable Tally tally) {
    Tally ended = this.tally;
    this.tally = tally;
    for (Sample sample; ended != null && (sample = taken.poll()) != null;) {
      ended.takenOf(sample.thread(), sample.at());
      ended.addWait(sample.stack(), sample.nanos(), sample.context());
    }
    samples.set(0);
  }

  /** Whether the wait that just ended on this thread was made by code in scope, directly or through a library. */
  boolean isInScope(ThreadState thread, boolean inTarget, long nanos) {
    // The quantum grows with the number of samples, so that 100,000 waiting threads cost little more than ten.
    long quantum = FIRST_QUANTUM_NANOS << Math.min(20, samples.get() / SAMPLES_PER_DOUBLING);
    boolean sampled = tally != null && nanos > Math.floorMod((System.nanoTime() * 0x9E3779B97F4A7C15L) >>> 16, quantum);
    // A virtual thread is a task, never a library's I/O loop.
    boolean known = inTarget || thread.virtual;
    boolean trusted = thread.agreeingLooks >= LOOKS_TO_TRUST && ++thread.waitsSinceLook < WAITS_PER_CHECK;
    if (!sampled && (known || trusted)) {
      return known || thread.waitedInScope;
    }
    StackTraceElement[] stack = new Throwable().getStackTrace();
    if (sampled) {
      samples.incrementAndGet();
      Context context = thread.context == null ? Context.NONE : thread.context.current();
      taken.add(new Sample(stack, Math.max(nanos, quantum), context, Thread.currentThread().getId(), System.nanoTime()));
    }
    boolean inScope = false;
    for (int i = stack.length - 1; i >= 0 && !inScope; i--) {
      inScope = scope.test(stack[i].getClassName());
    }
    thread.agreeingLooks = inScope == thread.waitedInScope ? Math.min(LOOKS_TO_TRUST, thread.agreeingLooks + 1) : 0;
    thread.waitedInScope = inScope;
    thread.waitsSinceLook = 0;
    return known || inScope;
  }
}
