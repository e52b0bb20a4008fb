package dev.whatif.spark.internal.replay;

import java.util.List;
import java.util.Map;

/**
 * What really ran from {@code start} to {@code end}, all by the driver's clock.
 *
 * @param stages in the order of their submission
 * @param completed when each stage ended, if it has
 * @param tasks of those stages, in the order of their launch
 * @param executors those that ran the tasks
 */
public record Timeline(long start, long end, List<Stage> stages, Map<Stage.Id, Long> completed, List<Task> tasks,
    Map<String, Executor> executors) {
  public long nanos() {
    return Math.max(0, end - start);
  }
}
