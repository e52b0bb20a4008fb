package dev.whatif.runtime.internal.control;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches for threads that keep waiting for a monitor in code that has no hooks. Such a thread would be paused again for delays
 * that it has already waited out. For one thread at a time.
 */
final class UnseenWaits {
  /** Of the last 32 looks, so about a sixth of a thread's time. */
  private static final int LOOKS_TO_BE_SURE = 5;
  /** The JVM stands still while it takes them. */
  private static final int MAX_STACKS = 16;

  private static final class History {
    long waits;
    /** One bit a look, set if that found the thread in a new unseen wait. */
    int looks;
  }

  private final Map<Long, History> suspects = new HashMap<>();
  private final Predicate<StackTraceElement> unhooked;

  /** Watches the threads with these ids, for as long as they have such a frame. */
  UnseenWaits(Collection<Long> threads, Predicate<StackTraceElement> unhooked) {
    this.unhooked = unhooked;
    threads.forEach(id -> suspects.put(id, new History()));
  }

  /** Takes one look, and returns the frame in which a thread keeps waiting, if one does. */
  @Nullable StackTraceElement look() {
    if (suspects.isEmpty()) {
      return null;
    }
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    List<Long> waited = new ArrayList<>();
    for (ThreadInfo info : threads.getThreadInfo(array(suspects.keySet()))) {
      if (info != null && hasWaitedAgain(info) && waited.size() < MAX_STACKS) {
        waited.add(info.getThreadId());
      }
    }
    for (ThreadInfo info : threads.getThreadInfo(array(waited), Integer.MAX_VALUE)) {
      StackTraceElement frame = info == null ? null : judge(info);
      if (frame != null) {
        return frame;
      }
    }
    return null;
  }

  /** A thread that stays in one wait takes no part in the work. */
  private boolean hasWaitedAgain(ThreadInfo info) {
    History history = Objects.requireNonNull(suspects.get(info.getThreadId()));
    long before = history.waits;
    history.waits = info.getBlockedCount() + info.getWaitedCount();
    history.looks <<= 1;
    return history.waits != before;
  }

  private @Nullable StackTraceElement judge(ThreadInfo info) {
    StackTraceElement[] stack = info.getStackTrace();
    if (Stream.of(stack).noneMatch(unhooked)) {
      suspects.remove(info.getThreadId());
      return null;
    }
    StackTraceElement caller =
        Stream.of(stack).filter(frame -> !frame.getClassName().equals(Object.class.getName())).findFirst().orElseThrow();
    // A wait with a timeout is how housekeeping threads sleep.
    boolean waiting = info.getThreadState() == Thread.State.BLOCKED || info.getThreadState() == Thread.State.WAITING;
    History history = Objects.requireNonNull(suspects.get(info.getThreadId()));
    history.looks |= waiting && unhooked.test(caller) ? 1 : 0;
    return Integer.bitCount(history.looks) >= LOOKS_TO_BE_SURE ? caller : null;
  }

  private static long[] array(Collection<Long> ids) {
    return ids.stream().mapToLong(Long::longValue).toArray();
  }
}
