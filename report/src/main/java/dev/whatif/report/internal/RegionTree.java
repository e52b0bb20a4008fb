package dev.whatif.report.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A region, or the part of one that has an attribute.
 *
 * @param name the last name of its path, or the attribute as in {@code cart=large}
 * @param time with all that lies within it
 * @param attributes the parts of that time by attribute. Those of one key do not overlap.
 * @param inner the regions within it
 */
public record RegionTree(String name, Hotspot time, List<RegionTree> attributes, List<RegionTree> inner) {
  /** No run makes a deeper tree. */
  private static final int MAX_DEPTH = 32;

  /** A line of the tree as it is shown. */
  public record Row(RegionTree region, int depth, boolean attribute) {
    public String label() {
      String name = attribute ? "(" + region.name + ")" : region.name;
      return depth == 0 ? Place.of(region.time.target()).inProcess(name) : name;
    }

    /** What the point's ranking says of it, if it was tried. */
    public Optional<Opportunity> in(@Nullable Point point) {
      return Stream.ofNullable(point).flatMap(ranked -> ranked.opportunities().stream())
          .filter(each -> each.target().equals(region.time.target())).findFirst();
    }

    /** As in {@code 50% faster: +31% (28 to 34)}. */
    public String outcome(@Nullable Point point) {
      return in(point).map(each -> {
        Gain quoted = Highlights.quoted(each);
        return Words.percent(quoted.speedup()) + " faster: " + Words.change(quoted, Objects.requireNonNull(point).kind())
            + (each.verdict() == Verdict.GAIN ? "" : ", " + Words.verdict(each.verdict()).toLowerCase(Locale.ROOT));
      }).orElse("");
    }
  }

  /** Takes regions largest first, and keeps that order. Only a whole path has a place in the tree. */
  static List<RegionTree> of(List<Hotspot> regions) {
    Map<Hotspot, RegionSpec> specs = new LinkedHashMap<>();
    for (Hotspot region : regions) {
      String text = region.target().method();
      RegionSpec spec = text.startsWith(RegionSpec.PREFIX) ? RegionSpec.parse(text) : null;
      if (spec != null && spec.whole() && spec.path().size() <= MAX_DEPTH) {
        specs.put(region, spec);
      }
    }
    Map<Target, RegionTree> byPath = new HashMap<>();
    specs.forEach((time, spec) -> {
      String name = spec.attributes().isEmpty() ? spec.path().get(spec.path().size() - 1)
          : spec.attributes().entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
      byPath.put(time.target(), new RegionTree(name, time, new ArrayList<>(), new ArrayList<>()));
    });
    List<RegionTree> roots = new ArrayList<>();
    specs.forEach((time, spec) -> {
      boolean attribute = !spec.attributes().isEmpty();
      List<String> above = spec.path().subList(0, spec.path().size() - (attribute ? 0 : 1));
      RegionTree parent = byPath.get(Target.of(new RegionSpec(above, true, Map.of())).in(time.target().process()));
      (parent == null ? roots : attribute ? parent.attributes : parent.inner).add(byPath.get(time.target()));
    });
    return roots;
  }

  /** The trees from top to bottom, with up to this many attributes under each region. */
  public static List<Row> rows(List<RegionTree> trees, int attributes) {
    List<Row> rows = new ArrayList<>();
    trees.forEach(tree -> tree.addRows(0, attributes, rows));
    return rows;
  }

  private void addRows(int depth, int limit, List<Row> rows) {
    rows.add(new Row(this, depth, false));
    attributes.stream().limit(limit).forEach(part -> rows.add(new Row(part, depth + 1, true)));
    inner.forEach(tree -> tree.addRows(depth + 1, limit, rows));
  }
}
