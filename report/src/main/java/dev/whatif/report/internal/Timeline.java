package dev.whatif.report.internal;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** When experiments ran. Past a limit it keeps an even sample, so that its size does not grow with the profile's. */
public final class Timeline {
  private static final int MAX_MARKS = 2000;

  private final Map<String, Long> runNanos = new HashMap<>();
  private final List<Mark> marks = new ArrayList<>();
  private long seen;
  private long stride = 1;

  /** One experiment. A placebo has no target. */
  public record Mark(String run, long atNanos, long nanos, @Nullable Target target, boolean disturbed) {}

  void add(Mark mark) {
    runNanos.merge(mark.run, mark.atNanos + mark.nanos, Math::max);
    if (seen++ % stride != 0) {
      return;
    }
    marks.add(mark);
    if (marks.size() > MAX_MARKS) {
      List<Mark> even = IntStream.rangeClosed(0, MAX_MARKS / 2).mapToObj(i -> marks.get(2 * i)).toList();
      marks.clear();
      marks.addAll(even);
      stride *= 2;
    }
  }

  public List<Mark> marks() {
    return marks;
  }

  /** How many experiments each mark stands for. */
  public long stride() {
    return stride;
  }

  /** From the run's start to the end of its last experiment. */
  public long nanosOf(String run) {
    return runNanos.getOrDefault(run, 0L);
  }
}
