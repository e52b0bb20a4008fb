package dev.whatif.runtime.internal.experiment;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Running totals that the JVM keeps, in nanoseconds. */
public class JvmMeters {
  /** The system's CPU clocks tick in hundredths of a second, and are costly to read. */
  private static final long LOOK_NANOS = 200 * Ticker.MILLISECOND;

  private final List<GarbageCollectorMXBean> stoppingCollectors = new ArrayList<>();
  private final Object internalThreads;
  private final Method internalThreadTimes;
  private final Map<String, Long> compilerNanos = new HashMap<>();
  private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private long jitNanos;
  private long lookedAt;
  private long cpuAtLook;
  private double othersCores;

  public JvmMeters() throws ReflectiveOperationException {
    internalThreads = Class.forName("sun.management.ManagementFactoryHelper").getMethod("getHotspotThreadMBean").invoke(null);
    internalThreadTimes = Class.forName("sun.management.HotspotThreadMBean").getMethod("getInternalThreadCpuTimes");
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // Concurrent collectors list their cycles, which stop nothing, apart from their pauses.
      if (!collector.getName().endsWith("Cycles")) {
        stoppingCollectors.add(collector);
      }
    }
  }

  /** For how long the garbage collector has stopped the program. */
  public long gcNanos() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : stoppingCollectors) {
      millis += Math.max(0, collector.getCollectionTime());
    }
    return millis * Ticker.MILLISECOND;
  }

  /** The CPU time of the JIT's threads. The public bean counts a compilation only once it is over. */
  public long jitNanos() {
    try {
      long nanos = 0;
      for (Map.Entry<?, ?> thread : ((Map<?, ?>) internalThreadTimes.invoke(internalThreads)).entrySet()) {
        String name = String.valueOf(thread.getKey());
        if (name.contains("CompilerThread")) {
          // Idle compiler threads end, and later start again from zero.
          long now = (Long) thread.getValue();
          long before = compilerNanos.getOrDefault(name, 0L);
          nanos += Math.max(0, now >= before ? now - before : now);
          compilerNanos.put(name, now);
        }
      }
      jitNanos += nanos;
      return jitNanos;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read the JIT's CPU time", e);
    }
  }

  /** How many cores other processes have kept busy of late. Ask seldom: it restarts the JVM's one gauge of the load. */
  double othersCores() {
    long now = System.nanoTime();
    if (lookedAt == 0 || now - lookedAt >= LOOK_NANOS) {
      double busy = system.getCpuLoad() * system.getAvailableProcessors();
      long cpu = cpuNanos();
      othersCores = lookedAt == 0 || Double.isNaN(busy) ? 0 : Math.max(0, busy - (cpu - cpuAtLook) / (double) (now - lookedAt));
      lookedAt = now;
      cpuAtLook = cpu;
    }
    return othersCores;
  }

  public long cpuNanos() {
    return system.getProcessCpuTime();
  }
}
