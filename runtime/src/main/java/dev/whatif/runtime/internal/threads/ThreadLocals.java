package dev.whatif.runtime.internal.threads;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reaches the state of other threads. The JDK's own look-up would tidy their tables, which only they may do. */
public final class ThreadLocals {
  private final Listener listener;
  private final Field map = open(Thread.class, "threadLocals");
  private final Field table = open(map.getType(), "table");
  private final Field value = open(table.getType().getComponentType(), "value");

  ThreadLocals(Listener listener) throws NoSuchFieldException {
    this.listener = listener;
  }

  /** Takes a listener that hooks no longer reach out of the threads, which would keep its whole session alive. */
  public static void forget(Listener listener) throws ReflectiveOperationException {
    ThreadLocals locals = new ThreadLocals(listener);
    List<Thread> threads = new ArrayList<>(platformThreads(2 * AgentThread.outermostGroup().activeCount()));
    threads.addAll(listener.virtualThreads().recent());
    for (Thread thread : threads) {
      Reference<?> entry = locals.entryOf(thread);
      if (entry != null) {
        // Not null, since a last hook may be about to read it.
        locals.value.set(entry, listener.inertState());
      }
    }
  }

  static List<Thread> platformThreads(int limit) {
    Thread[] threads = new Thread[limit];
    return Arrays.asList(threads).subList(0, AgentThread.outermostGroup().enumerate(threads));
  }

  @Nullable ThreadState stateOf(Thread thread) throws IllegalAccessException {
    Reference<?> entry = entryOf(thread);
    return entry == null ? null : (ThreadState) value.get(entry);
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Reference<?> entryOf(Thread thread) throws IllegalAccessException {
    Object locals = map.get(thread);
    Object entries = locals == null ? null : table.get(locals);
    for (Reference<?> entry : (Reference<?>[]) Objects.requireNonNullElse(entries, new Reference<?>[0])) {
      if (entry != null && entry.get() == listener.states()) {
        return entry;
      }
    }
    return null;
  }

  private static Field open(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
