package dev.whatif.runtime.internal.context;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Values that lie beside the program's objects, since a wrapper would show and a loaded class can get no field. A key is an
 * object, by identity, and perhaps whom it was given to. Thread-safe, and keeps neither alive.
 */
public final class WeakTable<V> {
  private static final class Key extends WeakReference<Object> {
    final int hash;

    Key(Object object, @Nullable Object holder, @Nullable ReferenceQueue<Object> collected) {
      super(object, collected);
      hash = System.identityHashCode(object) ^ System.identityHashCode(holder);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object object = get();
      return this == other || (other instanceof Key key && key.hash == hash && object != null && key.refersTo(object));
    }
  }

  private final ConcurrentHashMap<Key, V> values = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  /** Replaces a value atomically. Null stands for none, on both sides. */
  public void update(Object object, @Nullable Object holder, Function<@Nullable V, @Nullable V> change) {
    for (Reference<?> dead; (dead = collected.poll()) != null;) {
      values.remove((Key) dead);
    }
    values.compute(new Key(object, holder, collected), (key, known) -> change.apply(known));
  }

  /** The same for a value that is there, at less cost if it is not. */
  public void updateIfPresent(Object object, @Nullable Object holder, Function<V, @Nullable V> change) {
    values.computeIfPresent(new Key(object, holder, null), (key, known) -> change.apply(known));
  }

  /** Takes no lock. */
  public @Nullable V get(Object object, @Nullable Object holder) {
    return values.get(new Key(object, holder, null));
  }

  public @Nullable V remove(Object object, @Nullable Object holder) {
    return values.remove(new Key(object, holder, null));
  }

  public int size() {
    return values.size();
  }

  void clear() {
    values.clear();
  }
}
