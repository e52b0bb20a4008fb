package dev.whatif.live;

/**
 * What one of the program's threads is doing.
 *
 * @param detail what it waits for, or another remark; may be empty
 */
public record ThreadStatus(long id, String name, Activity activity, String detail) {
  /** In the order of their interest. */
  public enum Activity { IN_THE_TARGET, PAUSED_BY_WHATIF, RUNNING, WAITING }
}
