package dev.whatif.analysis.internal;

import dev.whatif.profile.Reading;
import dev.whatif.profile.RunId;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts unequally fast replicas on one scale, at one progress point. A window's gain needs none of this, since its baseline lies
 * beside it. Percentiles and a batch job's runs are pooled before they are compared, and do.
 */
final class Replicas {
  /** A run of a batch job; a baseline if its speedup is 0. */
  record Run(@Nullable Target target, double speedup, Cost cost, Window window) {}

  /** Takes the runs of all hosts, in units of their own host's baseline. */
  interface Pool {
    void add(Run run, double gain, double reach);
  }

  private static final class Latency {
    double nanos;
    double spans;
  }

  private final Map<String, Latency> latencyOfRun = new HashMap<>();
  private final Map<String, List<Run>> runsOfHost = new LinkedHashMap<>();
  private @Nullable Latency first;
  private boolean changed;

  void addBaseline(String run, Reading reading) {
    if (!reading.latencies().isEmpty()) {
      Latency own = latencyOfRun.computeIfAbsent(run, key -> new Latency());
      own.nanos += (double) reading.latencyNanos();
      own.spans += (double) reading.count();
      first = first == null ? own : first;
    }
  }

  /** The latencies as they would be if this run's baselines were as fast as the first run's. */
  List<Long> scaled(String run, List<Long> latencies) {
    Latency own = latencyOfRun.get(run);
    if (own == null || first == null || own.equals(first) || own.nanos <= 0 || first.nanos <= 0) {
      return latencies;
    }
    double scale = first.nanos / first.spans / (own.nanos / own.spans);
    return latencies.stream().map(nanos -> Math.round(scale * nanos)).toList();
  }

  void addRun(String id, Run run) {
    runsOfHost.computeIfAbsent(RunId.hostOf(id), host -> new ArrayList<>()).add(run);
    changed = true;
  }

  /** Whether a batch job has run on several hosts, and again since the last {@link #pool}. */
  boolean needPooling() {
    return changed && runsOfHost.size() > 1;
  }

  /** Leaves out a host that has no baseline. */
  void pool(Pool pool) {
    changed = false;
    boolean scatter = runsOfHost.values().stream().anyMatch(runs -> baselines(runs).length > 1);
    boolean anchored = false;
    for (List<Run> runs : runsOfHost.values()) {
      double[] baselines = baselines(runs);
      int count = baselines.length;
      double unit = count == 0 ? 0 : Statistics.median(baselines, count);
      for (Run run : count == 0 ? List.<Run>of() : runs) {
        if (run.speedup() > 0) {
          pool.add(run, run.cost().gainOver(unit), run.cost().reachIn(unit));
        } else if (count > 1) {
          // Baselines lie closer to their own middle than to the true one.
          pool.add(run, run.cost().gainOver(unit) * Math.sqrt(count / (count - 1.0)), 0);
        } else if (!scatter && !anchored) {
          // A lone baseline says nothing of the noise, but the pool needs one.
          pool.add(run, 0, 0);
          anchored = true;
        }
      }
    }
  }

  private static double[] baselines(List<Run> runs) {
    return runs.stream().filter(run -> run.speedup() == 0).mapToDouble(run -> run.cost().time()).toArray();
  }
}
