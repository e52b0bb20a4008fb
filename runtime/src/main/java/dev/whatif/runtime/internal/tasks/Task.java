package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Target;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** One task on its thread, and the samples that have fallen into it. Times are those of {@link System#nanoTime}. */
final class Task {
  private static final int MAX_TARGETS = 16;

  final long id;
  final Order order;
  final long thread;
  final long start;

  private Map<Target, Report.Time> times = new HashMap<>();
  private long samples;
  private long lockNanos;
  private volatile long end;
  private volatile boolean ended;

  Task(long id, Order order, long thread, long start) {
    this.id = id;
    this.order = order;
    this.thread = thread;
    this.start = start;
  }

  void end(long now) {
    end = now;
    ended = true;
  }

  boolean wasRunningAt(long time) {
    return time >= start && (!ended || time <= end);
  }

  void add(Target target, long cpuNanos, long waitNanos) {
    Report.Time time = times.computeIfAbsent(target, first -> new Report.Time());
    time.cpuNanos[(int) ((id + samples++) % Report.GROUPS)] += cpuNanos;
    time.waitNanos += waitNanos;
  }

  void addLockWait(long nanos) {
    lockNanos += nanos;
  }

  /** Hands over the largest targets of a stretch, and forgets its samples. */
  Report.Part drain(long from, long to) {
    Map<Target, Report.Time> largest = times.entrySet().stream()
        .sorted((one, other) -> Long.compare(other.getValue().nanos(), one.getValue().nanos()))
        .limit(MAX_TARGETS).collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    long nanos = Math.max(0, (ended ? Math.min(to, end) : to) - Math.max(from, start));
    Report.Part part = new Report.Part(order.id(), id, nanos, lockNanos, largest);
    times = new HashMap<>();
    lockNanos = 0;
    return part;
  }
}
