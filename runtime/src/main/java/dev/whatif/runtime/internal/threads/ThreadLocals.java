package dev.whatif.runtime.internal.threads;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the state of other threads. The JDK's own look-up would tidy their tables, which only they may do. Reflection may take
 * monitors, which a carrier must not.
 */
public final class ThreadLocals {
  private final ThreadLocal<ThreadState> states;
  private final long map;
  private final long table;
  private final long value;

  ThreadLocals(ThreadLocal<ThreadState> states) {
    this.states = states;
    try {
      Field mapField = Thread.class.getDeclaredField("threadLocals");
      Field tableField = mapField.getType().getDeclaredField("table");
      map = UnsafeApi.objectFieldOffset(mapField);
      table = UnsafeApi.objectFieldOffset(tableField);
      value = UnsafeApi.objectFieldOffset(tableField.getType().getComponentType().getDeclaredField("value"));
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("this JDK keeps its thread-locals in another way: " + e, e);
    }
  }

  /** Takes a listener that hooks no longer reach out of the threads, which would keep its whole session alive. */
  public static void forget(Listener listener) {
    ThreadLocals locals = listener.locals();
    List<Thread> threads = new ArrayList<>(platformThreads(2 * AgentThread.outermostGroup().activeCount()));
    threads.addAll(listener.virtualThreads().recent());
    for (Thread thread : threads) {
      Reference<?> entry = locals.entryOf(thread);
      if (entry != null) {
        // Not null, since a last hook may be about to read it.
        UnsafeApi.putReference(entry, locals.value, listener.inertState());
      }
    }
  }

  static List<Thread> platformThreads(int limit) {
    Thread[] threads = new Thread[limit];
    return Arrays.asList(threads).subList(0, AgentThread.outermostGroup().enumerate(threads));
  }

  @Nullable ThreadState stateOf(Thread thread) {
    Reference<?> entry = entryOf(thread);
    return entry == null ? null : (ThreadState) UnsafeApi.getReference(entry, value);
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Reference<?> entryOf(Thread thread) {
    Object locals = UnsafeApi.getReference(thread, map);
    if (locals != null && UnsafeApi.getReference(locals, table) instanceof Reference<?>[] entries) {
      for (Reference<?> entry : entries) {
        if (entry != null && entry.get() == states) {
          return entry;
        }
      }
    }
    return null;
  }
}
