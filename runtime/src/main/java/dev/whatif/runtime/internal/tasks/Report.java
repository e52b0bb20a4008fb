package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one JVM has measured since its last report. It holds lengths of time, never a time of day.
 *
 * @param backend the sampler's name
 * @param survey the ordinary profile of the stretch that the parts come from
 */
public record Report(String backend, List<Part> parts, List<End> ends, @Nullable Survey survey, List<String> notes)
    implements Serializable {
  /** A task's CPU samples are dealt into this many groups, whose differences show the error of sampling. */
  public static final int GROUPS = 5;

  /** A target's time in a task: on the CPU, by group, and waiting for the outside world. */
  public static final class Time implements Serializable {
    private static final long serialVersionUID = 1;

    public final long[] cpuNanos = new long[GROUPS];
    public long waitNanos;

    public void add(Time other) {
      for (int group = 0; group < GROUPS; group++) {
        cpuNanos[group] += other.cpuNanos[group];
      }
      waitNanos += other.waitNanos;
    }

    public long nanos() {
      long nanos = waitNanos;
      for (long group : cpuNanos) {
        nanos += group;
      }
      return nanos;
    }
  }

  /**
   * Where a task spent the {@code nanos} for which one stretch of a survey saw it.
   *
   * @param lockNanos its waits for other tasks' locks. They are sampled, so in a short task they can exceed {@code nanos}.
   */
  public record Part(long order, long task, long nanos, long lockNanos, Map<Target, Time> times) implements Serializable {}

  /**
   * A task has ended.
   *
   * @param setUpNanos how long whatif held it up before it began
   * @param nanos its real time from then on
   * @param delayNanos the part of {@code nanos} that is not virtual time
   * @param targetNanos the target's own time in all threads since the task that ended before
   * @param cores the task's thread's use of cores, in a survey
   */
  public record End(long order, long task, long setUpNanos, long nanos, long delayNanos, long targetNanos, CoreTime cores)
      implements Serializable {}
}
