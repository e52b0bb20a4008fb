package dev.whatif.runtime.internal.trace;

import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.weave.Probe;
import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.Trial;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Knows the experiment under way, and passes it to the flight recorder once something else has started that. */
public final class Tracer implements SharedClock.Observer {
  private static final boolean HAS_JFR = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  /** A stretch of an experiment at one speedup. */
  record Step(Trial trial, double speedup, double slowdown) {}

  private volatile @Nullable Bench bench;
  private volatile @Nullable Step step;
  private volatile @Nullable Events events;

  /** Follows this session in place of any other. */
  public void follow(@Nullable Bench next) {
    tick();
    bench = next;
    if (next != null) {
      next.clock().showTo(this);
    }
  }

  /** Call it several times a second. */
  public synchronized void tick() {
    Bench now = bench;
    if (events == null && now != null && HAS_JFR && FlightRecorder.isInitialized()) {
      events = new Events();
    }
    Events to = events;
    if (to != null && now != null) {
      to.progress(now.points().all());
      RegionTrace.recording = Events.recordsRegions();
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void paceChanged(@Nullable Trial trial, double speedup, double slowdown, long delay) {
    Step before = step;
    if (before == null ? trial == null : before.trial == trial && before.speedup == speedup && before.slowdown == slowdown) {
      return;
    }
    Step next = trial == null ? null : new Step(trial, speedup, slowdown);
    step = next;
    Events to = events;
    if (to != null) {
      to.experiment(next, this::targetOf, delay);
    }
  }

  /** As in {@code com.acme.Cart:42, 50% faster}; empty between experiments. */
  public String describeExperiment() {
    Step now = step;
    if (now == null) {
      return "";
    }
    StringBuilder words = new StringBuilder(targetOf(now.trial));
    if (now.slowdown > 0) {
      words.append(", really ").append(Math.round(100 * now.slowdown)).append("% slower");
    }
    if (now.speedup > 0) {
      words.append(", ").append(Math.round(100 * now.speedup)).append("% faster");
    }
    return words.append(now.speedup == 0 && now.slowdown == 0 ? ", baseline" : "").toString();
  }

  private String targetOf(Trial trial) {
    Bench now = bench;
    if (now != null && !trial.isPlacebo()) {
      for (Probe probe : now.weaver().probes()) {
        if (probe.id() == trial.probe()) {
          return probe.target().toString();
        }
      }
    }
    return trial.isPlacebo() ? "placebo" : "a target in another JVM";
  }
}
