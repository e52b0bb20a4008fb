package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.HashMap;
import java.util.Map;

/** What one visit to a target costs by the surveys: its samples per unit of progress, over its visits per unit. */
final class VisitCosts {
  /** Code gets faster as the JIT goes on, so older surveys count for less. */
  private static final double KEPT_PER_SURVEY = 0.93;
  private static final double MIN_SAMPLED_NANOS = 10 * Ticker.MILLISECOND;

  private final Map<Target, Double> cpuNanos = new HashMap<>();
  private double units;

  void add(Survey survey, long progress) {
    cpuNanos.replaceAll((target, nanos) -> KEPT_PER_SURVEY * nanos);
    cpuNanos.values().removeIf(nanos -> nanos < Ticker.MILLISECOND / 10.0);
    units = KEPT_PER_SURVEY * units + progress;
    for (Survey.Share share : survey.shares()) {
      Target target = share.target();
      cpuNanos.merge(target, (double) share.cpuNanos(), Double::sum);
      if (target.isLine()) {
        // A method can be named as a target in line mode too.
        cpuNanos.merge(new Target(target.className(), target.method(), 0), (double) share.cpuNanos(), Double::sum);
      }
    }
  }

  /** In nanoseconds; NaN while there is too little to go on. */
  double of(Candidate candidate) {
    double sampled = cpuNanos.getOrDefault(candidate.probe.target(), 0.0);
    return sampled < MIN_SAMPLED_NANOS || candidate.visits == 0 || candidate.units == 0
        ? Double.NaN
        : sampled / units * candidate.units / candidate.visits;
  }
}
