package dev.whatif.runtime.internal.experiment;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Running totals that the JVM keeps, in nanoseconds. */
public final class JvmMeters {
  private final List<GarbageCollectorMXBean> stoppingCollectors = new ArrayList<>();
  private final @Nullable CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
  private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  public JvmMeters() {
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

  long jitNanos() {
    return compiler == null ? 0 : compiler.getTotalCompilationTime() * Ticker.MILLISECOND;
  }

  long cpuNanos() {
    return system.getProcessCpuTime();
  }
}
