package dev.whatif.runtime.internal.meters;

import dev.whatif.profile.MeterSpec;
import dev.whatif.profile.NearMatches;
import dev.whatif.profile.PointKind;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.points.Point;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The progress point of the meters that one option names, and why it has no visits if it has none. Thread-safe. */
final class MeterPoint {
  private static final int MAX_TAG_SETS = 8;
  private static final int MAX_LOOKS_AT_TAGS = 1000;
  private static final int MAX_LISTED_NAMES = 40;
  /** Spans count while fewer than one in this many are of unknown length. Past that, the rest could be a biased few. */
  private static final int UNKNOWN_COST = 10;
  private static final int MAX_TRUST = 1000;

  final MeterSpec spec;
  private final Point point;
  private final WhatifListener listener;
  private final Set<String> otherTagSets = ConcurrentHashMap.newKeySet();
  // Lost updates of these do no harm.
  private boolean matched;
  private boolean timed;
  private int looksAtTags;
  private int trust;

  MeterPoint(MeterSpec spec, Point point, WhatifListener listener) {
    this.spec = spec;
    this.point = point;
    this.listener = listener;
  }

  /** Whether a meter of the right name has the right tags. */
  boolean matches(MeterId id) throws ReflectiveOperationException {
    for (Map.Entry<String, String> tag : spec.tags().entrySet()) {
      if (!tag.getValue().equals(id.tag(tag.getKey()))) {
        if (!matched && looksAtTags < MAX_LOOKS_AT_TAGS && otherTagSets.size() < MAX_TAG_SETS) {
          looksAtTags++;
          otherTagSets.add(id.tags());
        }
        return false;
      }
    }
    if (!matched) {
      matched = true;
    }
    return true;
  }

  void count(double units) {
    if (units != 1) {
      point.addUnits(units - 1);
    }
    listener.visit(point.name());
  }

  /** Takes a virtual length, or {@link Readings#UNKNOWN}. */
  void time(long nanos) {
    if (!timed) {
      timed = true;
    }
    if (nanos == Readings.UNKNOWN) {
      trust = Math.max(-MAX_TRUST, trust - UNKNOWN_COST);
      return;
    }
    if (trust < MAX_TRUST) {
      trust++;
    }
    if (trust > 0) {
      listener.spanEnd(point.name(), listener.spanStart() - nanos);
    }
  }

  @Nullable String problem(Set<String> namesSeen) {
    if (timed && trust <= 0) {
      return spec.text() + " is given durations whose beginning and end whatif did not see, such as a stopwatch's, so it cannot"
          + " take its delays out of them. Name the timer with --progress, or the method with --latency.";
    }
    if (point.visits() > 0) {
      return null;
    }
    if (matched) {
      return spec.text() + (spec.kind() == PointKind.LATENCY ? " is a counter, which has no latency. Name it with --progress."
          : " never rose.");
    }
    String start = spec.text() + " never fired. ";
    if (!otherTagSets.isEmpty()) {
      return start + "That name fired with tags such as " + String.join(" and ", otherTagSets.stream().sorted().toList()) + ".";
    }
    if (namesSeen.isEmpty()) {
      return start + "Nor did any other of Micrometer's timers and counters.";
    }
    List<String> listed = namesSeen.stream().sorted().limit(MAX_LISTED_NAMES).toList();
    return start + "The timers and counters that did " + (listed.size() < namesSeen.size() ? "include " : "are ")
        + String.join(", ", listed) + "." + NearMatches.hint(spec.name(), namesSeen);
  }
}
