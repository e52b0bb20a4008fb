package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.survey.Sampler;
import dev.whatif.runtime.internal.survey.Tally;
import dev.whatif.runtime.internal.threads.WaitSurvey;

/** Takes ordinary profiles: the backend's CPU samples and the hooks' waits together. */
public final class Surveyor {
  private final String run;
  private final Sampler sampler;
  private final WaitSurvey waits;
  private final Tally tally;

  private boolean surveying;
  private long start;

  public Surveyor(String run, Sampler sampler, WaitSurvey waits, Tally tally) {
    this.run = run;
    this.sampler = sampler;
    this.waits = waits;
    this.tally = tally;
  }

  /** Whether samples land where the time goes, even within inlined code. */
  boolean isPrecise() {
    return sampler.name().equals("perf");
  }

  public Tally tally() {
    return tally;
  }

  public boolean isSurveying() {
    return surveying;
  }

  public void start() {
    if (!surveying) {
      tally.begin();
      sampler.start();
      waits.sampleInto(tally);
      surveying = true;
      start = System.nanoTime();
    }
  }

  /** How long the current survey has lasted. */
  long nanos() {
    return surveying ? System.nanoTime() - start : 0;
  }

  public Survey stop() {
    long nanos = nanos();
    surveying = false;
    waits.sampleInto(null);
    sampler.stop(tally);
    return tally.drain(run, nanos);
  }
}
