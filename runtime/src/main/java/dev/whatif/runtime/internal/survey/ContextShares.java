package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.context.Contexts;
import dev.whatif.runtime.internal.context.Gate;
import dev.whatif.runtime.internal.context.RegionNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The time in regions, inclusive methods and limited targets. One sample counts towards all that hold it. */
final class ContextShares {
  /** So many fit into one line of a profile, whatever their names. */
  private static final int MAX_SHARES = 256;

  private static final class Time {
    long cpuNanos;
    long waitNanos;
  }

  private final Contexts contexts;
  private final boolean inclusiveMethods;
  private final Map<Target, Time> times = new HashMap<>();
  private final Map<RegionNode, Set<Target>> targetsOfNode = new HashMap<>();
  private List<Gate> gates = List.of();

  /** With {@code inclusiveMethods}, it looks for those too. */
  ContextShares(Contexts contexts, boolean inclusiveMethods) {
    this.contexts = contexts;
    this.inclusiveMethods = inclusiveMethods;
  }

  /** Takes the frames in scope of the sample's own stack, and of its submitters'. */
  void add(Context context, List<Frame> stack, List<Frame> submitters, long cpuNanos, long waitNanos) {
    if (context.region == null && !context.hasCalls() && !inclusiveMethods) {
      return;
    }
    if (times.isEmpty()) {
      gates = contexts.gates.all();
    }
    Set<Target> holders = new HashSet<>();
    for (RegionNode node = context.region; node != null; node = node.outer) {
      holders.addAll(targetsOfNode.computeIfAbsent(node, ContextShares::targetsOf));
    }
    for (Gate gate : gates) {
      if (gate.admits(context) && (gate.target.inclusive() || (!stack.isEmpty() && holds(gate.target, stack.get(0))))) {
        holders.add(gate.target);
      }
    }
    if (inclusiveMethods) {
      Stream.concat(stack.stream(), submitters.stream())
          .forEach(frame -> holders.add(new Target(frame.className(), frame.method(), 0, true, "")));
    }
    for (Target holder : holders) {
      Time time = times.size() < Tally.MAX_KEYS ? times.computeIfAbsent(holder, first -> new Time()) : times.get(holder);
      if (time != null) {
        time.cpuNanos += cpuNanos;
        time.waitNanos += waitNanos;
      }
    }
  }

  private static boolean holds(Target code, Frame frame) {
    return code.className().equals(frame.className()) && code.method().equals(frame.method())
        && (!code.isLine() || code.line() == frame.line());
  }

  /** The region itself, and its part for each of its own attributes. */
  private static Set<Target> targetsOf(RegionNode node) {
    Set<Target> targets = new HashSet<>();
    targets.add(Target.of(new RegionSpec(node.path, true, Map.of())));
    node.ownAttributes.forEach((key, value) -> targets.add(Target.of(new RegionSpec(node.path, true, Map.of(key, value)))));
    return targets;
  }

  /** Returns the largest shares since the last call, and forgets all. */
  List<Survey.Share> drain() {
    List<Survey.Share> shares = times.entrySet().stream()
        .map(each -> new Survey.Share(each.getKey(), each.getValue().cpuNanos, each.getValue().waitNanos))
        .sorted(Comparator.comparingLong(share -> -(share.cpuNanos() + share.waitNanos()))).limit(MAX_SHARES).toList();
    times.clear();
    targetsOfNode.clear();
    return shares;
  }
}
