package dev.whatif.runtime.internal.experiment;

import dev.whatif.runtime.internal.weave.Probe;
import dev.whatif.speedup.Trial;

/** A probed target, and what the run has learnt about experimenting on it. */
final class Candidate {
  final Probe probe;

  /**
   * Whether its probe has ever fired. Until then an experiment could only say "no effect", also of code that matters but
   * runs in a frame that is older than the probe.
   */
  boolean reached;
  int misses;
  long retryAt;
  int experiments;
  /** Visits to the target, and to progress points, while its probe was on. */
  long visits;
  long units;

  private Trial trial;

  Candidate(Probe probe) {
    this.probe = probe;
    trial = new Trial(probe.id());
  }

  void counted(Trial ended, long progress) {
    visits += ended.visits();
    units += progress;
  }

  Trial newTrial() {
    trial = trial.again();
    return trial;
  }
}
