package dev.whatif.runtime.internal.experiment;

import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.survey.Sampler;
import dev.whatif.runtime.internal.survey.Tally;
import dev.whatif.runtime.internal.threads.NativeWaits;
import dev.whatif.runtime.internal.threads.WaitSurvey;
import dev.whatif.speedup.Load;
import java.util.Random;

/** Takes ordinary profiles: the backend's CPU samples, the hooks' waits, and waits in native code. */
public final class Surveyor {
  private static final long LOOK_NANOS = 12 * Ticker.MILLISECOND;
  /** Looking for waits in native code takes at most one part in this many of the time. */
  private static final int TIME_PER_LOOK = 50;

  private final String run;
  private final Sampler sampler;
  private final WaitSurvey waits;
  private final NativeWaits nativeWaits;
  private final Tally tally;
  private final JvmMeters meters;
  private final Random random = new Random(1);
  private long cpuAtStart;

  private boolean surveying;
  private long start;

  public Surveyor(String run, Sampler sampler, WaitSurvey waits, NativeWaits nativeWaits, Tally tally, JvmMeters meters) {
    this.nativeWaits = nativeWaits;
    this.meters = meters;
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
      cpuAtStart = meters.cpuNanos() - meters.jitNanos();
      start = System.nanoTime();
    }
  }

  /** Lets time pass, and looks for waits in native code meanwhile if a survey is under way. */
  void watch(Ticker ticker, long nanos) throws Ticker.Stopped {
    long end = ticker.now() + nanos;
    long cost = 0;
    for (long last = ticker.now(); surveying && last < end;) {
      // Jitter keeps the looks out of step with a periodic program.
      ticker.sleep(Math.min(end - last, (long) ((0.5 + random.nextDouble()) * Math.max(LOOK_NANOS, TIME_PER_LOOK * cost))));
      long now = ticker.now();
      nativeWaits.sample(now - last, tally);
      cost = ticker.now() - now;
      last = now;
    }
    ticker.sleep(Math.max(0, end - ticker.now()));
  }

  /** How long the current survey has lasted. */
  long nanos() {
    return surveying ? System.nanoTime() - start : 0;
  }

  public Survey stop() {
    long nanos = nanos();
    surveying = false;
    waits.sampleInto(null);
    double busyCores = (meters.cpuNanos() - meters.jitNanos() - cpuAtStart) / (double) Math.max(1, nanos);
    nativeWaits.drainInto(tally, LoadGauge.of(busyCores, Runtime.getRuntime().availableProcessors()) == Load.SPARE);
    sampler.stop(tally);
    return tally.drain(run, nanos);
  }
}
