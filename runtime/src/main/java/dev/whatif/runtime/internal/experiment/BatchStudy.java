package dev.whatif.runtime.internal.experiment;

import dev.whatif.analysis.Plan;
import dev.whatif.analysis.Planner;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.runtime.internal.weave.Probe;
import dev.whatif.speedup.Trial;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Studies one run of a batch job. The first run of a build is a survey; each later one is a single window, end to end. */
public final class BatchStudy implements Study {
  private static final String POINT = "whole run";
  private static final int MAX_PROBES = 8;
  private static final long SURVEY_NANOS = 10 * Ticker.SECOND;

  private final Bench bench;
  private final Shares shares = new Shares();
  private final @Nullable Target target;
  private final @Nullable Trial trial;
  private final double speedup;
  /** When the JVM would have started, had the agent taken no time. */
  private final long origin;

  /**
   * Sets the run's experiment up before the program starts.
   *
   * @param surveys those of earlier runs of this build
   */
  public BatchStudy(Bench bench, List<Survey> surveys) {
    this.bench = bench;
    surveys.forEach(shares::add);
    Map<Target, Set<Target>> probed = new HashMap<>();
    for (Target large : shares.largest(bench.options().targets().isEmpty() ? MAX_PROBES : Integer.MAX_VALUE)) {
      for (Target candidate : candidatesAt(large, bench.options().targets())) {
        probed.computeIfAbsent(candidate, first -> new HashSet<>()).addAll(shares.callbacksOf(large));
      }
    }
    if (probed.isEmpty()) {
      target = null;
      trial = null;
      speedup = 0;
      bench.surveyor().start();
    } else {
      // Every run carries the same probes, so that one baseline serves all targets.
      bench.weaver().probe(probed);
      Planner planner = new Planner(bench.analysis(), bench.options().speedups(), bench.options().seed());
      probed.keySet().forEach(candidate -> planner.offer(candidate, shares.of(candidate)));
      Plan plan = planner.nextRun();
      Target planned = plan.target();
      target = planned != null ? planned : probed.keySet().iterator().next();
      speedup = plan.speedups().get(0);
      int probe = bench.weaver().idOf(target);
      trial = new Trial(probe);
      bench.clock().setLoad(LoadGauge.of(shares.busyCores(), Runtime.getRuntime().availableProcessors()));
      bench.arm(trial, probe);
      bench.clock().set(trial, speedup, 0);
    }
    long jvmStartUp = ManagementFactory.getRuntimeMXBean().getUptime() * Ticker.MILLISECOND - bench.ticker().now();
    origin = System.nanoTime() - Math.max(0, jvmStartUp);
  }

  /** The sampled code itself or, if targets are named, those that hold it. No class is loaded yet to ask. */
  private List<Target> candidatesAt(Target sampled, List<Spec> named) {
    if (named.isEmpty()) {
      return List.of(sampled);
    }
    if (!sampled.isPlain()) {
      return bench.weaver().isNamed(sampled) ? List.of(sampled) : List.of();
    }
    return named.stream()
        .flatMap(spec -> Stream.of(sampled, sampled.wholeMethod()).filter(spec::names))
        .toList();
  }

  @Override
  public void conduct() throws Ticker.Stopped {
    while (true) {
      bench.surveyor().watch(bench.ticker(), SURVEY_NANOS);
      if (trial == null) {
        endSurvey();
        bench.surveyor().start();
      }
    }
  }

  @Override
  public List<String> conclude() {
    if (trial == null) {
      endSurvey();
      return shares.largest(1).isEmpty() ? List.of(Problems.emptyScope(bench)) : List.of();
    }
    if (!bench.ticker().wasStopped()) {
      return List.of("A run of the batch job was not counted, since --duration ended before the job did.");
    }
    long now = System.nanoTime();
    Reading reading = new Reading(POINT, PointKind.RUN_TIME, 1, now - origin, bench.clock().delayAt(now), 0, List.of());
    Window window = new Window(speedup, 0, now - origin, trial.ownNanos(), bench.meters().gcNanos(), 0, List.of(reading),
        Windows.seen(trial.totals()), Window.Kind.PLAIN);
    for (Probe probe : bench.weaver().probes()) {
      if (probe.target().equals(target)) {
        bench.journal().accept(new Experiment(bench.run(), probe.target(), probe.sourceFile(), 0, List.of(window)));
        return List.of();
      }
    }
    return List.of("A run of the batch job was not counted, since " + target + " got no probe in it.");
  }

  private void endSurvey() {
    Survey survey = bench.surveyor().stop();
    shares.add(survey);
    bench.journal().accept(survey);
  }
}
