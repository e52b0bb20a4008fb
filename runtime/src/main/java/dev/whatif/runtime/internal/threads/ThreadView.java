package dev.whatif.runtime.internal.threads;

import dev.whatif.live.ThreadStatus;
import dev.whatif.live.ThreadStatus.Activity;
import dev.whatif.speedup.ThreadClock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What the program's threads are doing, seen from an agent thread. It reads their state where it lies, without their help
 * and without stopping them, so hooks pay nothing for it and a thread that is changing over may show either side.
 *
 * @param unlisted how many platform threads are left out
 */
public record ThreadView(List<ThreadStatus> listed, int unlisted) {
  public static final ThreadView NONE = new ThreadView(List.of(), 0);

  private static final int MAX_PLATFORM = 256;
  private static final int MAX_VIRTUAL = 64;

  public static ThreadView of(Listener listener) {
    ThreadGroup root = AgentThread.outermostGroup();
    List<Thread> threads = ThreadLocals.platformThreads(MAX_PLATFORM);
    long[] ids = new long[threads.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = threads.get(i).getId();
    }
    // With no stack traces, this needs no safepoint.
    ThreadInfo[] infos = ManagementFactory.getThreadMXBean().getThreadInfo(ids);
    ThreadLocals locals = listener.locals();
    List<ThreadStatus> listed = new ArrayList<>();
    for (int i = 0; i < ids.length; i++) {
      Thread thread = threads.get(i);
      if (infos[i] != null && isProgramsOwn(thread, root)) {
        listed.add(statusOf(thread, infos[i], locals.stateOf(thread)));
      }
    }
    int limit = listed.size() + MAX_VIRTUAL;
    for (Thread virtual : listener.virtualThreads().recent()) {
      if (virtual.isAlive() && listed.size() < limit) {
        listed.add(statusOf(virtual, null, locals.stateOf(virtual)));
      }
    }
    return new ThreadView(listed, ids.length < MAX_PLATFORM ? 0 : Math.max(0, root.activeCount() - ids.length));
  }

  /** The JVM keeps its service threads in the outermost group, where they look busy for ever. */
  private static boolean isProgramsOwn(Thread thread, ThreadGroup root) {
    return !root.equals(thread.getThreadGroup()) && !thread.getName().equals("DestroyJavaVM") && !AgentThread.is(thread)
        && !VirtualThreads.isCarrier(thread);
  }

  private static ThreadStatus statusOf(Thread thread, @Nullable ThreadInfo info, @Nullable ThreadState state) {
    ThreadClock clock = state == null ? null : state.clock;
    String name = info != null ? thread.getName() : thread.getName().concat(" (virtual)").strip();
    if (clock != null && clock.isPausing()) {
      return new ThreadStatus(thread.getId(), name, Activity.PAUSED_BY_WHATIF, "");
    }
    boolean inTarget = clock != null && clock.isInCurrentTarget();
    String awaited = awaited(thread, info, state != null && state.waitDepth > 0 ? state.waitKind : Waits.Kind.NONE);
    if (awaited == null) {
      return new ThreadStatus(thread.getId(), name, inTarget ? Activity.IN_THE_TARGET : Activity.RUNNING,
          info != null && info.isInNative() ? "in native code" : "");
    }
    return inTarget ? new ThreadStatus(thread.getId(), name, Activity.IN_THE_TARGET, "waiting ".concat(awaited))
        : new ThreadStatus(thread.getId(), name, Activity.WAITING, awaited);
  }

  /** Null if the thread is not waiting. The hooks know of I/O, and the JVM of locks, also in code that has no hooks. */
  private static @Nullable String awaited(Thread thread, @Nullable ThreadInfo info, Waits.Kind kind) {
    String io = switch (kind) {
      case PEER -> "on a socket or pipe";
      case SELECT -> "on a selector";
      case OUTSIDE -> "on I/O";
      case SLEEP -> "on a timer";
      default -> null;
    };
    Thread.State state = info != null ? info.getThreadState() : thread.getState();
    if (io != null || state == Thread.State.RUNNABLE) {
      return io;
    }
    Object blocker = LockSupport.getBlocker(thread);
    String lock = info != null ? info.getLockName() : blocker == null ? null : blocker.getClass().getName();
    if (lock == null) {
      return state == Thread.State.TIMED_WAITING ? "on a timer" : "on another thread";
    }
    String holder = info == null ? null : info.getLockOwnerName();
    return String.join("", state == Thread.State.BLOCKED ? "on the monitor of " : "on ", lock,
        holder == null ? "" : ", held by ".concat(holder));
  }
}
