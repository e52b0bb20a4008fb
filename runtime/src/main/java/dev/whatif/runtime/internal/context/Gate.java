package dev.whatif.runtime.internal.context;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Target;
import java.util.List;

/** The contexts in which a target that is not plain counts. */
public final class Gate {
  public final Target target;

  private final int probe;
  private final int[] methods;
  private final List<RegionSpec> regions;

  Gate(Target target, int probe, int[] methods, List<RegionSpec> regions) {
    this.target = target;
    this.probe = probe;
    this.methods = methods;
    this.regions = regions;
  }

  public boolean admits(Context context) {
    if (context.excluded) {
      return false;
    }
    for (int method : methods) {
      if (!context.isCalledBy(method)) {
        return false;
      }
    }
    RegionNode node = context.region;
    if (node == null || regions.isEmpty()) {
      return regions.isEmpty();
    }
    int answer = node.answered;
    if (Math.abs(answer) != probe) {
      answer = probe;
      for (RegionSpec region : regions) {
        answer = node.isWithin(region) ? answer : -probe;
      }
      node.answered = answer;
    }
    return answer > 0;
  }
}
