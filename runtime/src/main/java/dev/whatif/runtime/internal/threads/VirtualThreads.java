package dev.whatif.runtime.internal.threads;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The virtual threads that ran most recently, which the JDK does not list. Its size does not depend on their number. */
public final class VirtualThreads {
  private static final int SLOTS = 256;

  private final AtomicReferenceArray<WeakReference<Thread>> slots = new AtomicReferenceArray<>(SLOTS);

  static boolean isVirtual(Thread thread) {
    return thread.getClass().getName().equals("java.lang.VirtualThread");
  }

  static boolean isCarrier(Thread thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  void running(Thread thread) {
    int slot = System.identityHashCode(thread) & (SLOTS - 1);
    WeakReference<Thread> known = slots.getAcquire(slot);
    if (known == null || !known.refersTo(thread)) {
      slots.setRelease(slot, new WeakReference<>(thread));
    }
  }

  public List<Thread> recent() {
    List<Thread> threads = new ArrayList<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      WeakReference<Thread> known = slots.getAcquire(slot);
      Thread thread = known == null ? null : known.get();
      if (thread != null) {
        threads.add(thread);
      }
    }
    return threads;
  }
}
