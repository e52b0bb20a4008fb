package dev.whatif.runtime.internal.survey;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Tells the program's platform threads from the agent's. */
final class ProgramThreads {
  static final String OWN_PREFIX = "whatif-";

  private final Predicate<Thread> own;
  private final ThreadGroup root;

  ProgramThreads(Predicate<Thread> own) {
    this.own = own;
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    root = group;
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
