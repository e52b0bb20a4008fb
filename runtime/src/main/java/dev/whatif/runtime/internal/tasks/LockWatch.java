package dev.whatif.runtime.internal.tasks;

import dev.whatif.runtime.internal.experiment.Ticker;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Samples the time that tasks wait for each other's locks. It asks the JVM, which knows the holders, so locks cost no more. */
final class LockWatch {
  static final long INTERVAL_MILLIS = 10;

  /** One look does not speak for a long gap, such as a collection. */
  private static final long MAX_WEIGHT_NANOS = 5 * INTERVAL_MILLIS * Ticker.MILLISECOND;
  private static final int CLASS_LOADING_DEPTH = 24;

  private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
  /** By thread. */
  private final Map<Long, Task> running = new ConcurrentHashMap<>();
  private long lastLook;

  LockWatch(long now) {
    lastLook = now;
  }

  void add(Task task) {
    running.put(task.thread, task);
  }

  void remove(Task task) {
    running.remove(task.thread);
  }

  /** Charges the time since the last look to the tasks that are queueing now. For the agent's thread. */
  void look(long now) {
    long nanos = Math.min(now - lastLook, MAX_WEIGHT_NANOS);
    lastLook = now;
    if (running.size() < 2) {
      return;
    }
    // With no stack traces, this needs no safepoint.
    ThreadInfo[] infos = jvm.getThreadInfo(running.keySet().stream().mapToLong(Long::longValue).toArray());
    long[] queueing = Arrays.stream(infos).filter(info -> info != null && isQueueing(info))
        .mapToLong(ThreadInfo::getThreadId).toArray();
    if (queueing.length == 0) {
      return;
    }
    for (ThreadInfo info : jvm.getThreadInfo(queueing, CLASS_LOADING_DEPTH)) {
      Task task = info == null || isLoadingClass(info) ? null : running.get(info.getThreadId());
      if (task != null) {
        task.addLockWait(nanos);
      }
    }
  }

  private boolean isQueueing(ThreadInfo info) {
    LockInfo lock = info.getLockInfo();
    if (lock == null) {
      return false;
    }
    long holder = info.getLockOwnerId();
    if (holder >= 0) {
      return holder != info.getThreadId() && running.containsKey(holder);
    }
    // No holder is named while a lock changes hands, nor for read locks and stamped locks.
    String type = lock.getClassName();
    return info.getThreadState() == Thread.State.BLOCKED
        || (type.startsWith("java.util.concurrent.locks.") && !type.endsWith("$ConditionObject"));
  }

  /** A JVM's first tasks all want the same classes, but only once, so those locks set no pace. */
  private static boolean isLoadingClass(ThreadInfo info) {
    return Arrays.stream(info.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("loadClass"));
  }
}
