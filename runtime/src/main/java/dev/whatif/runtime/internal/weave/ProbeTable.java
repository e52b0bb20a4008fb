package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.context.Gates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Which probes the classes should have, and which they do have. Thread-safe. */
final class ProbeTable {
  /**
   * What one class should have besides its permanent probes.
   *
   * @param lines by method; line 0 is the whole method
   * @param callbacks by method, the ids of the probes that it suspends
   * @param inclusive the methods that are targets with all that they call
   */
  record Plan(Map<String, BitSet> lines, Map<String, BitSet> callbacks, Set<String> inclusive) {
    static final Plan NONE = new Plan(Map.of(), Map.of(), Set.of());

    boolean isEmpty() {
      return lines.isEmpty() && callbacks.isEmpty() && inclusive.isEmpty();
    }

    boolean concerns(String method) {
      return lines.containsKey(method) || callbacks.containsKey(method) || inclusive.contains(method);
    }
  }

  /** Regions need no code of their own, so their probes are listed under their class name, which is empty. */
  private static final String REGIONS = "";

  final Gates gates = new Gates();

  // Keyed by text because a record's hashCode takes tens of milliseconds to link, and this runs at start-up.
  // One for the JVM, since a running frame keeps the probes of an earlier session.
  private static final Map<String, Integer> IDS = new HashMap<>();

  private static final AtomicInteger LAST_ID = new AtomicInteger();
  private final Map<String, List<Probe>> woven = new HashMap<>();
  private volatile Map<String, Plan> plans = Map.of();

  ProbeTable(List<Spec> named) {
    List<Probe> regions = new ArrayList<>();
    for (Spec spec : named) {
      if (spec.region() != null) {
        Target target = spec.targetIn(REGIONS, "");
        regions.add(new Probe(idOf(target), target, null, true, true));
      }
    }
    setWoven(REGIONS, regions);
  }

  /** Also gives the target its gate, if it needs one. */
  int idOf(Target target) {
    String key = String.join(";", target.className(), target.method(), Integer.toString(target.line()),
        Boolean.toString(target.inclusive()), target.within());
    int id;
    synchronized (IDS) {
      if (!IDS.containsKey(key)) {
        IDS.put(key, LAST_ID.incrementAndGet());
      }
      id = Objects.requireNonNull(IDS.get(key));
    }
    if (!target.isPlain() && gates.of(id) == null) {
      gates.add(target, id);
    }
    return id;
  }

  Plan planFor(String className) {
    return plans.getOrDefault(className, Plan.NONE);
  }

  /** Replaces all plans, and returns the names of the classes whose plans have changed. */
  Set<String> replan(Map<Target, Set<Target>> targetsToCallbacks, boolean callbacksOnly) {
    Map<String, Plan> next = new HashMap<>();
    if (!callbacksOnly) {
      setWoven(REGIONS, targetsToCallbacks.keySet().stream().filter(Target::isRegion)
          .map(region -> new Probe(idOf(region), region, null, false, false)).toList());
    }
    targetsToCallbacks.forEach((target, callbacks) -> {
      if (!callbacksOnly && target.inclusive() && !target.isRegion()) {
        planIn(next, target).inclusive().add(target.method());
      } else if (!callbacksOnly && target.isPlain() && !isPermanent(target)) {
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
    return plans.computeIfAbsent(target.className(), className -> new Plan(new HashMap<>(), new HashMap<>(), new HashSet<>()));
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

  /** Forgets classes that have been unloaded, given by their binary names. */
  synchronized void forget(Set<String> classNames) {
    woven.keySet().removeAll(classNames);
    synchronized (IDS) {
      IDS.keySet().removeIf(key -> classNames.contains(key.substring(0, key.indexOf(';'))));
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
