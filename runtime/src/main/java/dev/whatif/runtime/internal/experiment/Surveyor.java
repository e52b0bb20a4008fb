package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.survey.Sampler;
import dev.whatif.runtime.internal.survey.Tally;
import dev.whatif.runtime.internal.threads.WaitSurvey;
import dev.whatif.speedup.SharedClock;

/** Takes ordinary profiles: the backend's CPU samples and the hooks' waits together. */
public final class Surveyor {
  private final String run;
  private final Sampler sampler;
  private final WaitSurvey waits;
  private final Tally tally;
  private final SharedClock clock;

  private boolean surveying;
  private long start;

  public Surveyor(String run, Sampler sampler, WaitSurvey waits, Tally tally, SharedClock clock) {
    this.run = run;
    this.sampler = sampler;
    this.waits = waits;
    this.tally = tally;
    this.clock = clock;
  }

  /** Whether samples land where the time goes, even within inlined code. */
  boolean isPrecise() {
    return sampler.name().equals("perf");
  }

  Tally tally() {
    return tally;
  }

  boolean isSurveying() {
    return surveying;
  }

  void start() {
    if (!surveying) {
      sampler.start();
      waits.sampleInto(tally);
      surveying = true;
      start = virtualTime();
    }
  }

  /** How long the current survey has lasted. */
  long nanos() {
    return surveying ? virtualTime() - start : 0;
  }

  Survey stop() {
    long nanos = nanos();
    surveying = false;
    waits.sampleInto(null);
    sampler.stop(tally);
    return tally.drain(run, nanos);
  }

  /** Samples of pauses are dropped, so their time is too. */
  private long virtualTime() {
    long now = System.nanoTime();
    return now - clock.delayAt(now);
  }
}
