package dev.whatif.spark.internal.replay;

/**
 * One attempt at a task, as the driver saw it.
 *
 * @param records those that it read from its input or a shuffle
 */
public record Task(long id, Stage.Id stage, String executor, long launched, long finished, boolean succeeded, long records) {
  public long nanos() {
    return Math.max(0, finished - launched);
  }
}
