package dev.whatif.runtime.internal.experiment;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.weave.Weaver;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Trial;
import java.util.function.Consumer;

/**
 * What experiments work with.
 *
 * @param journal writes an entry to the profile and adds it to {@code analysis}
 */
public record Bench(
    String run, Options options, SharedClock clock, Points points, Weaver weaver, Surveyor surveyor, JvmMeters meters,
    Ticker ticker, Analysis analysis, Consumer<Entry> journal) {
  /** Switches on the trial's probe, and the hooks that only experiments need. */
  public void arm(Trial trial, int probe) {
    WhatifHooks.armed = 0;
    clock.set(trial, 0, 0);
    WhatifHooks.experimenting = WhatifHooks.listener;
    WhatifHooks.armed = probe;
  }

  /** Leaves the program alone, unless another JVM of its group experiments. */
  public void disarm() {
    WhatifHooks.armed = 0;
    clock.idle();
    if (!clock.isInGroup()) {
      WhatifHooks.experimenting = null;
    }
  }
}
