package dev.whatif.runtime.internal.context;

import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Spec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The regions and attributes that the program has marked. Thread-safe, and bounded in memory. */
public final class Regions {
  static final int MAX_PATHS = 512;
  static final int MAX_DEPTH = 16;
  static final int MAX_KEYS = 16;
  static final int MAX_VALUES = 32;
  /** Stands for a key's values past the limit. */
  static final String OTHER = "[other]";
  /** Attributes multiply the nodes. They stop first, so that what the options name and new regions still find room. */
  static final int MAX_NODES_FOR_ATTRIBUTES = 4096;
  private static final int MAX_NODES = 4 * MAX_NODES_FOR_ATTRIBUTES;
  private static final int MAX_PATH_LENGTH = 400;
  private static final int MAX_LISTED = 12;

  /** One key's value, the same object wherever it is set. */
  private static final class Attribute {
    final String key;
    final String value;
    final boolean named;

    Attribute(String key, String value, boolean named) {
      this.key = key;
      this.value = value;
      this.named = named;
    }
  }

  private static final class Key {
    final Map<String, Attribute> values = new ConcurrentHashMap<>();
    final Attribute other;

    Key(String name) {
      other = new Attribute(name, OTHER, false);
    }
  }

  private final List<RegionPoint> points;
  private final List<RegionSpec> named = new ArrayList<>();
  private final Map<Object, RegionNode> outermost = new ConcurrentHashMap<>();
  private final Map<String, Key> keys = new ConcurrentHashMap<>();
  private final Set<List<String>> paths = ConcurrentHashMap.newKeySet();
  private final List<RegionNode> nodes = new ArrayList<>();
  private volatile int nodeCount;
  private volatile boolean lostRegions;
  private volatile boolean lostAttributes;
  private volatile @Nullable String crowdedKey;

  Regions(Options options, ToIntBiFunction<String, PointKind> pointIds) {
    points = RegionPoint.allOf(options, pointIds);
    for (RegionPoint point : points) {
      reserve(point.spec());
    }
    for (Spec target : options.targets()) {
      reserve(target.region());
      for (Spec caller : target.within()) {
        reserve(caller.region());
      }
    }
  }

  private void reserve(@Nullable RegionSpec spec) {
    if (spec != null) {
      named.add(spec);
      for (Map.Entry<String, String> each : spec.attributes().entrySet()) {
        keyOf(each.getKey()).values.put(each.getValue(), new Attribute(each.getKey(), each.getValue(), true));
      }
    }
  }

  /** The region of this name within another, or null past the limits. Within a region of the same name, it is that one. */
  public @Nullable RegionNode enter(@Nullable RegionNode outer, String name) {
    RegionNode known = after(outer).get(name);
    if (known != null) {
      return known;
    }
    RegionNode node = outer;
    for (String part : name.split("/", MAX_DEPTH + 1)) {
      if (!part.isBlank() || name.isBlank()) {
        node = child(node, RegionSpec.cleanName(part));
        if (node == null) {
          lostRegions = true;
          return null;
        }
      }
    }
    if (node != null && name.length() <= MAX_PATH_LENGTH && after(outer).size() < 2 * MAX_PATHS) {
      after(outer).put(name, node);
    }
    return node;
  }

  private Map<Object, RegionNode> after(@Nullable RegionNode node) {
    return node == null ? outermost : node.next;
  }

  private @Nullable RegionNode child(@Nullable RegionNode outer, String name) {
    List<String> path = new ArrayList<>(outer == null ? List.of() : outer.path);
    if (!path.isEmpty() && path.get(path.size() - 1).equals(name)) {
      return outer;
    }
    path.add(name);
    boolean room = paths.size() < MAX_PATHS && path.size() <= MAX_DEPTH && String.join("/", path).length() <= MAX_PATH_LENGTH;
    for (RegionSpec spec : named) {
      room |= spec.matchesPath(path) && path.size() <= 2 * MAX_DEPTH;
    }
    RegionNode known = after(outer).get(name);
    return known != null || !(room || paths.contains(path)) ? known : add(after(outer), name, outer, path, Map.of());
  }

  private synchronized @Nullable RegionNode add(
      Map<Object, RegionNode> from, Object step, @Nullable RegionNode outer, List<String> path, Map<String, String> attributes) {
    if (!from.containsKey(step) && nodes.size() < MAX_NODES) {
      RegionNode node = new RegionNode(outer, List.copyOf(path), attributes, points);
      nodes.add(node);
      nodeCount = nodes.size();
      paths.add(node.path);
      from.put(step, node);
    }
    return from.get(step);
  }

  /** The same region with one more attribute, or without it past the limits. */
  public RegionNode with(RegionNode node, String key, String value) {
    Attribute attribute = attributeOf(key, value);
    RegionNode next = attribute == null ? null : node.next.get(attribute);
    if (next == null && attribute != null && (attribute.named || nodeCount < MAX_NODES_FOR_ATTRIBUTES)) {
      if (attribute.value.equals(node.ownAttributes.get(attribute.key))) {
        return node;
      }
      Map<String, String> attributes = new TreeMap<>(node.ownAttributes);
      attributes.put(attribute.key, attribute.value);
      next = add(node.next, attribute, node.outer, node.path, attributes);
    }
    if (next == null) {
      lostAttributes = true;
    }
    return next == null ? node : next;
  }

  private @Nullable Attribute attributeOf(String typedKey, String typedValue) {
    Key key = keys.get(typedKey);
    if (key == null) {
      String clean = RegionSpec.cleanName(typedKey);
      if (!keys.containsKey(clean) && keys.size() >= MAX_KEYS) {
        return null;
      }
      key = keyOf(clean);
    }
    Attribute known = key.values.get(typedValue);
    if (known != null) {
      return known;
    }
    String value = RegionSpec.cleanValue(typedValue);
    if (key.values.size() < MAX_VALUES) {
      key.values.putIfAbsent(value, new Attribute(key.other.key, value, false));
    }
    known = key.values.get(value);
    if (known == null && crowdedKey == null) {
      crowdedKey = key.other.key;
    }
    return known == null ? key.other : known;
  }

  private Key keyOf(String name) {
    if (!keys.containsKey(name)) {
      keys.putIfAbsent(name, new Key(name));
    }
    return Objects.requireNonNull(keys.get(name));
  }

  /** Sentences for the report: SPECs that no region has matched, and limits that were reached. */
  synchronized List<String> problems() {
    Set<String> problems = new LinkedHashSet<>();
    for (RegionSpec spec : named) {
      if (nodes.stream().noneMatch(node -> node.matches(spec))) {
        problems.add(spec + " matches nothing: " + whyNot(spec));
      }
    }
    if (lostRegions) {
      problems.add("Some regions count as part of the region around them: a run keeps " + MAX_PATHS + " paths, of at most "
          + MAX_DEPTH + " names and " + MAX_PATH_LENGTH + " characters. Use constant names, and attributes for what varies.");
    }
    if (lostAttributes) {
      problems.add("Some attributes were left out: a run keeps " + MAX_KEYS + " keys, and " + MAX_NODES_FOR_ATTRIBUTES
          + " combinations of regions and values.");
    }
    if (crowdedKey != null) {
      problems.add("The attribute " + crowdedKey + " has more than " + MAX_VALUES + " values, so the rest count as " + OTHER
          + ". A value that an option names is always kept.");
    }
    return List.copyOf(problems);
  }

  private String whyNot(RegionSpec spec) {
    if (nodes.isEmpty()) {
      return "the program entered no region. Mark one with dev.whatif.Region or @InRegion.";
    }
    if (nodes.stream().noneMatch(node -> spec.matchesPath(node.path))) {
      return "no region has that path. The program entered " + listed(paths.stream().map(path -> "/" + String.join("/", path)));
    }
    Stream<String> seen = nodes.stream().filter(node -> spec.matchesPath(node.path))
        .flatMap(node -> Stream.iterate(node, Objects::nonNull, each -> each.outer))
        .flatMap(node -> node.ownAttributes.entrySet().stream()).map(Object::toString);
    return "that region never had those attributes. It had " + listed(seen);
  }

  private static String listed(Stream<String> names) {
    List<String> sorted = names.distinct().sorted().toList();
    String first = String.join(", ", sorted.subList(0, Math.min(MAX_LISTED, sorted.size())));
    return sorted.isEmpty() ? "none." : first + (sorted.size() > MAX_LISTED ? " and more." : ".");
  }
}
