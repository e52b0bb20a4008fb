package dev.whatif.runtime.internal.survey;

import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Tells the program's platform threads from the agent's. */
final class ProgramThreads {
  static final String OWN_PREFIX = "whatif-";
  /** What the main thread becomes when its method returns: a new Java thread on the same native one, with the same clock. */
  static final String AFTER_MAIN = "DestroyJavaVM";

  private final Predicate<Thread> own;
  private final ThreadGroup root;
  private final long mainId;

  ProgramThreads(Predicate<Thread> own) {
    this.own = own;
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    root = group;
    mainId = all().stream().mapToLong(Thread::getId).min().orElse(0);
  }

  long mainId() {
    return mainId;
  }

  /** The CPU time of each of the program's live threads so far, by id. */
  Map<Long, Long> cpuClocks(ThreadMXBean jvm) {
    Map<Long, Long> clocks = new HashMap<>();
    for (Thread thread : all()) {
      long nanos = isOwn(thread) || thread.getName().equals(AFTER_MAIN) ? -1 : jvm.getThreadCpuTime(thread.getId());
      if (nanos >= 0) {
        clocks.put(thread.getId(), nanos);
      }
    }
    return clocks;
  }

  /** The live platform threads, the agent's too. The JIT's and the collector's are in no thread group. */
  List<Thread> all() {
    Thread[] threads = new Thread[root.activeCount() + 16];
    int count = root.enumerate(threads);
    return Arrays.asList(threads).subList(0, count);
  }

  boolean isOwn(Thread thread) {
    return thread.getName().startsWith(OWN_PREFIX) || own.test(thread);
  }
}
