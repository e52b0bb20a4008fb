package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Target;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Keeps regions and inclusive methods, which overlap and so are many and large, from crowding out the other candidates. */
final class ContextChoice {
  private static final int CANDIDATES_PER_REGION = 3;
  /** An attribute that nearly all of a region's time has asks the same question as the region. */
  private static final double NEARLY_ALL = 0.9;

  private ContextChoice() {}

  /** Thins out a list of candidates, largest first, of which {@code limit} will be tried. */
  static void thinOut(List<Target> targets, int limit, ToDoubleFunction<Target> share) {
    if (targets.stream().anyMatch(target -> target.inclusive() && !target.isRegion())) {
      targets.removeIf(Target::isPlain);
    }
    int regions = 0;
    for (Iterator<Target> each = targets.iterator(); each.hasNext();) {
      Target target = each.next();
      if (target.isRegion() && (repeatsItsRegion(target, share) || regions++ > limit / CANDIDATES_PER_REGION)) {
        each.remove();
      }
    }
  }

  private static boolean repeatsItsRegion(Target target, ToDoubleFunction<Target> share) {
    RegionSpec spec = RegionSpec.parse(target.method());
    Target whole = Target.of(new RegionSpec(spec.path(), spec.whole(), Map.of()));
    return !spec.attributes().isEmpty() && share.applyAsDouble(target) > NEARLY_ALL * share.applyAsDouble(whole);
  }
}
