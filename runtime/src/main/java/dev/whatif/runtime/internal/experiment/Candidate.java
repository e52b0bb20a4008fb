package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;
import dev.whatif.runtime.internal.weave.Probe;
import dev.whatif.speedup.Trial;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** A probed target, and what the run has learnt about experimenting on it. */
final class Candidate {
  /** Windows grow with a target's experiments, so that the effect of deep queues shows in the end. */
  private static final double STRETCH_PER_EXPERIMENT = 0.05;
  private static final double MAX_QUEUE_STRETCH = 4;
  private static final double MAX_CYCLE_STRETCH = 16;
  private static final double NOTABLE_SHARE = 0.1;

  final Probe probe;

  /**
   * Whether its probe has ever fired. Until then an experiment could only say "no effect", also of code that matters but
   * runs in a frame that is older than the probe.
   */
  boolean reached;
  int misses;
  long retryAt;
  int experiments;

  private Trial trial;
  private double cycleStretch = 1;
  private double visits;
  private double watchedNanos;

  Candidate(Probe probe) {
    this.probe = probe;
    trial = new Trial(probe.id());
  }

  Trial newTrial() {
    trial = trial.again();
    return trial;
  }

  /** How much longer than the least its windows should be. */
  double stretch(boolean small) {
    return small ? cycleStretch : Math.max(cycleStretch, Math.min(MAX_QUEUE_STRETCH, 1 + STRETCH_PER_EXPERIMENT * experiments));
  }

  /** Lengthens windows that were too short to hold one turn of a cycle in which the target comes and goes. */
  void adaptTo(List<Window> windows) {
    experiments++;
    DoubleSummaryStatistics perUnit = new DoubleSummaryStatistics();
    DoubleSummaryStatistics perTime = new DoubleSummaryStatistics();
    for (Window window : windows) {
      if (!window.readings().isEmpty()) {
        Reading reading = window.readings().get(0);
        double share = window.targetNanos() / (double) window.nanos();
        perTime.accept(share);
        perUnit.accept(share * reading.nanos() / reading.count());
      }
    }
    // Delays alone change a background target's work per unit, or a paused one's per second, but not both.
    boolean cycling = perTime.getMax() > NOTABLE_SHARE && varies(perUnit) && varies(perTime);
    cycleStretch = cycling ? Math.min(MAX_CYCLE_STRETCH, 2 * cycleStretch) : Math.max(1, 0.9 * cycleStretch);
  }

  private static boolean varies(DoubleSummaryStatistics work) {
    return work.getMin() < work.getMax() / 2;
  }

  /** Adds a stretch without delays. */
  void sawVisits(long count, long nanos) {
    visits += count;
    watchedNanos += nanos;
  }

  /** Visits per nanosecond; NaN if it is not known. */
  double visitRate() {
    return visits == 0 ? Double.NaN : visits / watchedNanos;
  }
}
