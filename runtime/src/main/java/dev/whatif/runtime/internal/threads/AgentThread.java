package dev.whatif.runtime.internal.threads;

/** A thread of the agent's own. It is never sampled, paused or counted. */
public final class AgentThread extends Thread {
  private static final String PREFIX = "whatif-";

  public AgentThread(String name, Runnable body) {
    super(body, PREFIX + name);
    setDaemon(true);
  }

  /** Whether the agent started this thread. */
  public static boolean is(Thread thread) {
    return thread instanceof AgentThread || thread.getName().startsWith(PREFIX);
  }
}
