package dev.whatif.profile;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps the point names that a profile uses, and so a reader's memory, within the limits. */
final class PointNames {
  private final Set<String> names = new HashSet<>();
  private final Map<String, Integer> addedByRun = new HashMap<>();

  /** Whether there is room for the experiment's names. Throws if its run has more than any run can. */
  boolean admit(Experiment experiment) {
    for (Window window : experiment.windows()) {
      for (Reading reading : window.readings()) {
        if (!names.contains(reading.point()) && !add(reading.point(), experiment.run())) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean add(String name, String run) {
    if (names.size() == Limits.MAX_POINTS_IN_PROFILE) {
      return false;
    }
    if (addedByRun.merge(run, 1, Integer::sum) > Limits.MAX_POINTS) {
      throw new BadInputException("a run can have at most " + Limits.MAX_POINTS + " point names.");
    }
    return names.add(name);
  }
}
