package dev.whatif.runtime.internal.context;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** The parcels of the tasks that have not run yet, by task and by whom it was given to. Thread-safe. */
public final class Parcels {
  static final int MAX_WAITING = 1 << 18;
  private static final int QUEUE_SLOTS = 1 << 12;

  /** One task can wait several times at once. A line changes only under its table's lock. */
  private static final class Line {
    final ArrayDeque<Parcel> parcels = new ArrayDeque<>(1);
    /** The count of removals from the pool's queue when the line last agreed with that queue. */
    int removals;

    Line(int removals) {
      this.removals = removals;
    }
  }

  private final WeakTable<Line> waiting = new WeakTable<>();
  /** By the queue's hash. Queues that share a slot are only searched more often than they need be. */
  private final AtomicIntegerArray removals = new AtomicIntegerArray(QUEUE_SLOTS);
  private volatile boolean overflowed;

  public void add(Object task, @Nullable Object holder, Parcel parcel) {
    int removed = holder instanceof ThreadPoolExecutor pool ? removals.get(slotOf(pool.getQueue())) : 0;
    waiting.update(task, holder, known -> {
      if ((known == null ? waiting.size() : known.parcels.size()) >= MAX_WAITING) {
        overflowed = true;
        return known;
      }
      Line line = known == null ? new Line(removed) : known;
      line.parcels.addLast(parcel);
      return line;
    });
  }

  /** Removes the task's oldest parcel, or its newest. */
  public Parcel take(@Nullable Object task, @Nullable Object holder, boolean oldest) {
    Parcel[] taken = {Parcel.EMPTY};
    if (task != null && waiting.size() > 0) {
      waiting.updateIfPresent(task, holder, line -> {
        taken[0] = oldest ? line.parcels.removeFirst() : line.parcels.removeLast();
        return line.parcels.isEmpty() ? null : line;
      });
    }
    return taken[0];
  }

  /** The parcel of a task that is only ever added once. */
  public Parcel peek(Object task, @Nullable Object holder) {
    Line line = waiting.size() == 0 ? null : waiting.get(task, holder);
    return Objects.requireNonNullElse(line == null ? null : line.parcels.peekFirst(), Parcel.EMPTY);
  }

  /** Something has left this queue in a way that a pool's workers do not use. */
  public void removedFrom(Object queue) {
    removals.incrementAndGet(slotOf(queue));
  }

  private static int slotOf(Object queue) {
    return System.identityHashCode(queue) & (QUEUE_SLOTS - 1);
  }

  /**
   * Drops the parcels of a task's copies that the program has taken out of the pool's queue. They are taken to be the oldest.
   *
   * @param inHand how many copies the caller has taken from the queue to run
   */
  public void dropRemoved(Object task, ThreadPoolExecutor pool, int inHand) {
    int removed = removals.get(slotOf(pool.getQueue()));
    Line known = removed == 0 ? null : waiting.get(task, pool);
    if (known == null || known.removals == removed || known.parcels.size() <= inHand) {
      return;
    }
    int copies = inHand + copiesOf(task, pool.getQueue().toArray());
    waiting.updateIfPresent(task, pool, line -> {
      line.removals = removed;
      while (line.parcels.size() > copies) {
        line.parcels.removeFirst();
      }
      return line.parcels.isEmpty() ? null : line;
    });
  }

  private static int copiesOf(Object task, Object[] queued) {
    int copies = 0;
    for (Object each : queued) {
      copies += each == task ? 1 : 0;
    }
    return copies;
  }

  void clear() {
    waiting.clear();
  }

  boolean hasOverflowed() {
    return overflowed;
  }
}
