package dev.whatif.runtime.internal.threads;

import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/** A thread of the agent's own. It is never sampled, paused or counted. */
public final class AgentThread extends Thread {
  private static final String PREFIX = "whatif-";

  public AgentThread(String name, Runnable body) {
    super(outermostGroup(), body, PREFIX + name);
    setDaemon(true);
  }

  /** Under a security manager, a thread would otherwise have only the rights of the code that started the agent. */
  @Override
  @SuppressWarnings("removal")
  public void run() {
    java.security.AccessController.doPrivileged((PrivilegedAction<@Nullable Void>) () -> {
      super.run();
      return null;
    });
  }

  /** In the program's group, the thread would keep one that waits for {@link Thread#activeCount} to fall waiting for ever. */
  static ThreadGroup outermostGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  /** Whether the agent started this thread. */
  public static boolean is(Thread thread) {
    return thread instanceof AgentThread || thread.getName().startsWith(PREFIX);
  }
}
