package dev.whatif.runtime.internal.context;

import dev.whatif.profile.RegionSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One region of the tree, with one set of attributes. */
public final class RegionNode {
  /** The region around it. */
  public final @Nullable RegionNode outer;
  public final List<String> path;
  /** Those that were set on this region itself. */
  public final Map<String, String> ownAttributes;
  /** The points that it reaches. */
  public final List<RegionPoint> points;
  /** Whether an attribute that is still to come may make its time a latency. */
  public final boolean timed;

  /** The context that holds nothing else. */
  final Context alone = new Context(this);
  /** The nodes that names and attributes lead to. */
  final Map<Object, RegionNode> next = new ConcurrentHashMap<>(2);
  /** The probe that last asked about this node, negated if its gate stayed shut. Threads may race, since it is one word. */
  int answered;

  RegionNode(@Nullable RegionNode outer, List<String> path, Map<String, String> ownAttributes, List<RegionPoint> all) {
    this.outer = outer;
    this.path = path;
    this.ownAttributes = ownAttributes;
    List<RegionPoint> reached = new ArrayList<>(0);
    boolean latency = false;
    for (RegionPoint point : all) {
      if (matches(point.spec())) {
        reached.add(point);
      }
      latency |= point.role() == RegionPoint.Role.TIME && point.spec().matchesPath(path);
    }
    points = List.copyOf(reached);
    timed = latency;
  }

  boolean matches(RegionSpec spec) {
    boolean same = spec.matchesPath(path);
    for (Map.Entry<String, String> wanted : spec.attributes().entrySet()) {
      same = same && wanted.getValue().equals(valueOf(wanted.getKey()));
    }
    return same;
  }

  private @Nullable String valueOf(String key) {
    String own = ownAttributes.get(key);
    return own != null || outer == null ? own : outer.valueOf(key);
  }

  /** Whether this region or one around it matches. */
  boolean isWithin(RegionSpec spec) {
    return matches(spec) || (outer != null && outer.isWithin(spec));
  }
}
