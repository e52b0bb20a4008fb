package dev.whatif.runtime.internal.tasks;

import dev.whatif.profile.Target;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler wants done while a stage's tasks run.
 *
 * @param id named in each report on those tasks
 * @param target the code to speed up in an experiment; null for a placebo
 * @param probes the targets that should carry probes, each with its callbacks
 */
public record Order(long id, Activity activity, @Nullable Target target, double speedup, Map<Target, Set<Target>> probes)
    implements Serializable {
  /** The scheduler has all it needs. */
  public static final Order STOP = new Order(-1, Activity.NONE, null, 0, Map.of());

  public enum Activity { SURVEY, EXPERIMENT, NONE }
}
