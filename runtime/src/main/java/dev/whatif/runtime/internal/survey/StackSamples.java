package dev.whatif.runtime.internal.survey;

import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One stretch of the timer's samples. A sample weighs the CPU time that its thread has used since it was last caught running,
 * so a thread that waits for a core, or wakes only briefly, counts for what it used.
 */
final class StackSamples {
  private static final int MAX_FRAMES = 200_000;
  private static final String CARRIER = "jdk.internal.misc.CarrierThread";

  private record Busy(Thread thread, long cpuNanos) {}

  private final ThreadMXBean jvm;
  private final ProgramThreads threads;
  private final Supplier<List<Thread>> virtualThreads;
  private final Map<Long, Long> chargedNanos;
  private final List<Sample> samples = new ArrayList<>();
  private int frames;

  StackSamples(ThreadMXBean jvm, ProgramThreads threads, Supplier<List<Thread>> virtualThreads) {
    this.jvm = jvm;
    this.threads = threads;
    this.virtualThreads = virtualThreads;
    chargedNanos = threads.cpuClocks(jvm);
  }

  /** Samples the running threads. */
  synchronized void tick() {
    List<Busy> platform = new ArrayList<>();
    Map<String, Busy> carriers = new HashMap<>();
    for (Thread thread : frames < MAX_FRAMES ? threads.all() : List.<Thread>of()) {
      if (thread.getState() != Thread.State.RUNNABLE || threads.isOwn(thread)) {
        continue;
      }
      long cpuNanos = jvm.getThreadCpuTime(thread.getId());
      if (cpuNanos <= chargedNanos.getOrDefault(thread.getId(), 0L)) {
        continue;
      }
      if (thread.getClass().getName().equals(CARRIER)) {
        carriers.put(thread.getName(), new Busy(thread, cpuNanos));
      } else {
        platform.add(new Busy(thread, cpuNanos));
      }
    }
    samplePlatform(platform);
    sampleMounted(carriers);
  }

  private void samplePlatform(List<Busy> busy) {
    if (busy.isEmpty()) {
      return;
    }
    long[] ids = new long[busy.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = busy.get(i).thread().getId();
    }
    long from = System.nanoTime();
    ThreadInfo[] infos = jvm.getThreadInfo(ids, Sampler.MAX_DEPTH);
    long to = System.nanoTime();
    for (int i = 0; i < ids.length; i++) {
      if (infos[i] != null && infos[i].getThreadState() == Thread.State.RUNNABLE) {
        add(busy.get(i), infos[i].getStackTrace(), from, to);
      }
    }
  }

  private void sampleMounted(Map<String, Busy> carriers) {
    if (carriers.isEmpty()) {
      return;
    }
    for (Thread virtual : virtualThreads.get()) {
      if (virtual.getState() == Thread.State.RUNNABLE) {
        // The only public trace of a virtual thread's carrier: VirtualThread[#21]/runnable@ForkJoinPool-1-worker-1
        String description = virtual.toString();
        Busy carrier = carriers.remove(description.substring(description.lastIndexOf('@') + 1));
        if (carrier != null) {
          long from = System.nanoTime();
          StackTraceElement[] stack = virtual.getStackTrace();
          if (!hasUnmounted(stack)) {
            add(carrier, Arrays.copyOf(stack, Math.min(stack.length, Sampler.MAX_DEPTH)), from, System.nanoTime());
          }
        }
      }
    }
  }

  private static boolean hasUnmounted(StackTraceElement[] stack) {
    return stack.length > 0 && stack[0].getClassName().equals("java.lang.VirtualThread");
  }

  private void add(Busy busy, StackTraceElement[] stack, long from, long to) {
    long id = busy.thread().getId();
    if (stack.length == 0 || (stack[0].isNativeMethod() && !isOnCpu(id))) {
      return;
    }
    Long charged = chargedNanos.put(id, busy.cpuNanos());
    samples.add(new Sample(id, Frame.of(stack), busy.cpuNanos() - (charged == null ? 0 : charged), from, to));
    frames += stack.length;
  }

  /** A thread that is blocked in native code is RUNNABLE too, but its clock stands still. */
  private boolean isOnCpu(long threadId) {
    long before = jvm.getThreadCpuTime(threadId);
    return jvm.getThreadCpuTime(threadId) > before;
  }

  synchronized List<Sample> all() {
    return List.copyOf(samples);
  }
}
