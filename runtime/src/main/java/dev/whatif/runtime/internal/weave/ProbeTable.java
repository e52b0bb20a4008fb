package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Target;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Which probes the classes should have, and which they do have. Thread-safe. */
final class ProbeTable {
  /**
   * What one class should have besides its permanent probes.
   *
   * @param lines by method; line 0 is the whole method
   * @param callbacks by method, the ids of the probes that it suspends
   */
  record Plan(Map<String, BitSet> lines, Map<String, BitSet> callbacks) {
    static final Plan NONE = new Plan(Map.of(), Map.of());

    boolean isEmpty() {
      return lines.isEmpty() && callbacks.isEmpty();
    }

    boolean concerns(String method) {
      return lines.containsKey(method) || callbacks.containsKey(method);
    }
  }

  // Keyed by text because a record's hashCode takes tens of milliseconds to link, and this runs at start-up.
  // One for the JVM, since a running frame keeps the probes of an earlier session.
  private static final Map<String, Integer> IDS = new HashMap<>();

  private final Map<String, List<Probe>> woven = new HashMap<>();
  private volatile Map<String, Plan> plans = Map.of();

  int idOf(Target target) {
    String key = String.join(";", target.className(), target.method(), Integer.toString(target.line()));
    synchronized (IDS) {
      IDS.putIfAbsent(key, IDS.size() + 1);
      return Objects.requireNonNull(IDS.get(key));
    }
  }

  Plan planFor(String className) {
    return plans.getOrDefault(className, Plan.NONE);
  }

  /** Replaces all plans, and returns the names of the classes whose plans have changed. */
  Set<String> replan(Map<Target, Set<Target>> targetsToCallbacks, boolean callbacksOnly) {
    Map<String, Plan> next = new HashMap<>();
    targetsToCallbacks.forEach((target, callbacks) -> {
      if (!callbacksOnly && !isPermanent(target)) {
        planIn(next, target).lines().computeIfAbsent(target.method(), method -> new BitSet()).set(target.line());
      }
      for (Target callback : callbacks) {
        planIn(next, callback).callbacks().computeIfAbsent(callback.method(), method -> new BitSet()).set(idOf(target));
      }
    });
    Set<String> changed = new HashSet<>(next.keySet());
    changed.addAll(plans.keySet());
    changed.removeIf(className -> planFor(className).equals(next.get(className)));
    plans = next;
    return changed;
  }

  private static Plan planIn(Map<String, Plan> plans, Target target) {
    return plans.computeIfAbsent(target.className(), className -> new Plan(new HashMap<>(), new HashMap<>()));
  }

  private boolean isPermanent(Target target) {
    return wovenInto(target.className()).stream().anyMatch(probe -> probe.permanent() && probe.target().equals(target));
  }

  synchronized List<Probe> wovenInto(String className) {
    return woven.getOrDefault(className, List.of());
  }

  synchronized void setWoven(String className, List<Probe> probes) {
    if (probes.isEmpty()) {
      woven.remove(className);
    } else {
      woven.put(className, probes);
    }
  }

  /** In the order of their ids. */
  synchronized List<Probe> all() {
    Map<Integer, Probe> byId = new TreeMap<>();
    for (List<Probe> probes : woven.values()) {
      for (Probe probe : probes) {
        byId.put(probe.id(), probe);
      }
    }
    return List.copyOf(byId.values());
  }
}
