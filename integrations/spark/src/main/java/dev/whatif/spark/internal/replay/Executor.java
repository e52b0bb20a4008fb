package dev.whatif.spark.internal.replay;

/**
 * An executor, as the driver saw it.
 *
 * @param slots how many tasks it runs at once
 * @param added when its first task was launched, since Spark announces it before it is ready
 */
public record Executor(int slots, long added, long removed) {
  public static final long NEVER = Long.MAX_VALUE;
}
