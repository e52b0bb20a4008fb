package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.points.Arguments;
import dev.whatif.runtime.internal.points.Lanes;
import dev.whatif.runtime.internal.points.OpenSpans;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.speedup.Signal;
import dev.whatif.speedup.Signals;
import dev.whatif.speedup.ThreadClock;
import dev.whatif.speedup.Visits;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that the agent knows about one thread. Only that thread touches it. */
final class ThreadState implements Supplier<@Nullable Signal> {
  private static final long[] NO_CALLS = {};

  /** Null until the thread's first hook, and for good if the thread is not the program's. */
  @Nullable ThreadClock clock;
  @Nullable Visits visits;
  /** Set while the agent's code runs on this thread, whose own locks and waits must not call it again. */
  boolean busy;
  boolean ignored;
  boolean virtual;
  /** A virtual thread's carrier touches this too, while the thread cannot run. */
  @Nullable VirtualBlocks blocks;
  int key;
  int lane = Lanes.SHARED;
  int sharedVisits;
  /** The point that this thread last visited by name. */
  @Nullable Point named;

  int waitDepth;
  int waitsBegun;
  Waits.Kind waitKind = Waits.Kind.PARK;
  int waitKey;
  long waitTimeout;
  /** The last look at this thread's stack in a wait, and how many in a row agreed with it. */
  boolean waitedInScope;
  int agreeingLooks;
  int waitsSinceLook;

  OpenSpans.@Nullable Span openSpan;
  /** Those of the BEGIN or END that the thread is about to reach. */
  @Nullable Arguments arguments;
  /** For each point's {@code suspend} function on the stack, its caller's continuation; null if it was only resumed. */
  @Nullable List<@Nullable Object> continuations;
  /** Null until the thread meets a region, a followed call or a hand-over. */
  @Nullable ThreadContext context;

  private final Signals signals;
  private long restingSince;
  private long[] callStarts = NO_CALLS;
  private int calls;

  ThreadState(Signals signals) {
    this.signals = signals;
  }

  /** Gives any unpark that came after this time. */
  Supplier<@Nullable Signal> unparksSince(long time) {
    restingSince = time;
    return this;
  }

  @Override
  public @Nullable Signal get() {
    return signals.since(key, restingSince);
  }

  @Nullable Arguments takeArguments() {
    Arguments taken = arguments;
    arguments = null;
    return taken;
  }

  void pushCall(long start) {
    if (calls == callStarts.length) {
      // Arrays.copyOf could be the very method that is timed.
      long[] longer = new long[2 * calls + 2];
      System.arraycopy(callStarts, 0, longer, 0, calls);
      callStarts = longer;
    }
    callStarts[calls++] = start;
  }

  /** The start of the innermost open call, or {@code none}. */
  long popCall(long none) {
    return calls == 0 ? none : callStarts[--calls];
  }
}
