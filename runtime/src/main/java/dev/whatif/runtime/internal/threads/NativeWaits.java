package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.program.Names;
import dev.whatif.runtime.internal.survey.Tally;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Samples the threads that are blocked in a native library, where no hook and no CPU sample sees them. For one agent thread. */
public final class NativeWaits {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_DEPTH = 256;
  private static final int MAX_SAMPLES = 4096;

  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Sample(StackTraceElement[] stack, long nanos, Context context, long thread, long at) {}

  private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
  private final ThreadLocals locals;
  private final List<Sample> samples = new ArrayList<>();
  /** Threads that waited with no code in scope on their stack, as an I/O loop does. They get no second look in a survey. */
  private final Set<Long> outOfScope = new HashSet<>();

  public NativeWaits(Listener listener) {
    locals = listener.locals();
  }

  /** Looks at the threads once. Each that is blocked stands for this much time. */
  public void sample(long nanos, Tally tally) {
    Map<Long, Context> running = runningOutsideHooks();
    long[] blocked = Arrays.stream(jvm.getThreadInfo(running.keySet().stream().mapToLong(id -> id).toArray()))
        .filter(info -> info != null && info.isInNative() && standsStill(info.getThreadId()))
        .mapToLong(ThreadInfo::getThreadId).toArray();
    if (blocked.length == 0 || samples.size() >= MAX_SAMPLES) {
      return;
    }
    // Only this stops the program at a safepoint.
    for (ThreadInfo info : jvm.getThreadInfo(blocked, MAX_DEPTH)) {
      if (info != null && info.isInNative()) {
        StackTraceElement[] stack = info.getStackTrace();
        if (Arrays.stream(stack).noneMatch(frame -> tally.isInScope(frame.getClassName()))) {
          outOfScope.add(info.getThreadId());
        } else if (!stack[0].isNativeMethod() || !Names.isInJdk(stack[0].getClassName())) {
          long id = info.getThreadId();
          samples.add(new Sample(stack, nanos, running.getOrDefault(id, Context.NONE), id, System.nanoTime()));
        }
      }
    }
  }

  /**
   * Ends a survey.
   *
   * @param coresToSpare if there were none, a thread that stood still may only have waited for one, and the samples are dropped
   */
  public void drainInto(Tally tally, boolean coresToSpare) {
    for (Sample sample : coresToSpare ? samples : List.<Sample>of()) {
      tally.takenOf(sample.thread(), sample.at());
      tally.addWait(sample.stack(), sample.nanos(), sample.context());
    }
    samples.clear();
    outOfScope.clear();
  }

  private Map<Long, Context> runningOutsideHooks() {
    Map<Long, Context> running = new HashMap<>();
    for (Thread thread : ThreadLocals.platformThreads(MAX_THREADS)) {
      if (thread.getState() == Thread.State.RUNNABLE && !AgentThread.is(thread) && !outOfScope.contains(thread.getId())) {
        ThreadState state = locals.stateOf(thread);
        Context context = state == null || state.context == null ? Context.NONE : state.context.current();
        if ((state == null || state.waitDepth == 0) && !context.excluded) {
          running.put(thread.getId(), context);
        }
      }
    }
    return running;
  }

  private boolean standsStill(long thread) {
    long before = jvm.getThreadCpuTime(thread);
    return jvm.getThreadCpuTime(thread) == before;
  }
}
