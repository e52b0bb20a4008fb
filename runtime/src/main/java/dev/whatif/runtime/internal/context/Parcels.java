package dev.whatif.runtime.internal.context;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The parcels of the tasks that have not run yet. They lie beside the tasks, since a wrapper would show in the program's queues
 * and a loaded class can get no field. Thread-safe, and keeps no task alive.
 */
public final class Parcels {
  static final int MAX_WAITING = 1 << 18;

  /** A task, by identity, and whom it was given to. */
  private static final class Key extends WeakReference<Object> {
    final int hash;

    Key(Object task, @Nullable Object holder, @Nullable ReferenceQueue<Object> collected) {
      super(task, collected);
      hash = System.identityHashCode(task) ^ System.identityHashCode(holder);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object task = get();
      return this == other || (other instanceof Key key && key.hash == hash && task != null && key.refersTo(task));
    }
  }

  /** One task can wait several times at once, so each has a line. A line changes only under its map's lock. */
  private final ConcurrentHashMap<Key, ArrayDeque<Parcel>> waiting = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private volatile boolean overflowed;

  public void add(Object task, @Nullable Object holder, Parcel parcel) {
    for (Reference<?> dead; (dead = collected.poll()) != null;) {
      waiting.remove((Key) dead);
    }
    waiting.compute(new Key(task, holder, collected), (key, known) -> {
      if (known == null ? waiting.size() >= MAX_WAITING : known.size() >= MAX_WAITING) {
        overflowed = true;
        return known;
      }
      ArrayDeque<Parcel> line = known == null ? new ArrayDeque<>(1) : known;
      line.addLast(parcel);
      return line;
    });
  }

  /** Removes the task's oldest parcel, or its newest. */
  public Parcel take(@Nullable Object task, @Nullable Object holder, boolean oldest) {
    Parcel[] taken = {Parcel.EMPTY};
    if (task != null && !waiting.isEmpty()) {
      waiting.computeIfPresent(new Key(task, holder, null), (key, line) -> {
        taken[0] = oldest ? line.removeFirst() : line.removeLast();
        return line.isEmpty() ? null : line;
      });
    }
    return taken[0];
  }

  /** The parcel of a task that is only ever added once. */
  public Parcel peek(Object task, @Nullable Object holder) {
    ArrayDeque<Parcel> line = waiting.isEmpty() ? null : waiting.get(new Key(task, holder, null));
    return Objects.requireNonNullElse(line == null ? null : line.peekFirst(), Parcel.EMPTY);
  }

  void clear() {
    waiting.clear();
  }

  boolean hasOverflowed() {
    return overflowed;
  }
}
