package dev.whatif.spark.internal.driver;

import dev.whatif.profile.Options;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Order.Activity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides for each round whether it is a survey or a window of an experiment. */
final class Schedule {
  private static final int MAX_JOBS_FOLLOWED = 256;
  /** Each has two progress points of its own. */
  private static final int MAX_JOBS_TRIED = 8;
  private static final int MAX_PROBES = 40;
  private static final int MAX_NAME_LENGTH = 80;

  private final Options options;
  private final Function<Target, Set<Target>> callbacks;
  private final Map<Integer, RepeatedJob> jobs = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<RepeatedJob, String> tried = new HashMap<>();
  private Map<Target, Set<Target>> probes = Map.of();
  private long orders;
  private long firstStart = Long.MAX_VALUE;
  private long costNanos;

  Schedule(Options options, Function<Target, Set<Target>> callbacks) {
    this.options = options;
    this.callbacks = callbacks;
  }

  /** The round of a job that starts on an idle cluster. */
  Round roundFor(String name, int signature, long start) {
    firstStart = Math.min(firstStart, start);
    RepeatedJob job = jobs.computeIfAbsent(signature, first -> new RepeatedJob(name, options));
    if (jobs.size() > MAX_JOBS_FOLLOWED) {
      jobs.remove(jobs.keySet().iterator().next());
    }
    if (!job.isExperimenting() && isAffordable(start) && job.wantsExperiments() && admit(job) && hasProbes(job)) {
      costNanos += job.plan();
    }
    RepeatedJob.Turn turn = job.nextTurn();
    return turn == null ? survey(job, start)
        : new Round(new Order(orders++, Activity.EXPERIMENT, turn.target(), turn.speedup(), probes), job, start);
  }

  /** The round that goes on where one was cut. */
  Round restOfRound(long start) {
    Round rest = survey(null, start);
    rest.alone = false;
    return rest;
  }

  /** What ends the names of a tried job's progress points. */
  String suffixOf(RepeatedJob job) {
    return tried.getOrDefault(job, "");
  }

  private Round survey(@Nullable RepeatedJob job, long start) {
    return new Round(new Order(orders++, Activity.SURVEY, null, 0, probes), job, start);
  }

  private boolean isAffordable(long now) {
    return options.maxSlowdown().isEmpty()
        || (double) costNanos <= options.maxSlowdown().getAsDouble() * (double) (now - firstStart);
  }

  private boolean admit(RepeatedJob job) {
    if (!tried.containsKey(job) && tried.size() < MAX_JOBS_TRIED) {
      String suffix = " of " + job.name.substring(0, Math.min(MAX_NAME_LENGTH, job.name.length())).replaceAll("\\s+", " ");
      tried.put(job, tried.containsValue(suffix) ? suffix + " (" + (tried.size() + 1) + ")" : suffix);
    }
    return tried.containsKey(job);
  }

  /** Adds the probes that are missing. Their first run is a survey, in which the JIT recovers from them. */
  private boolean hasProbes(RepeatedJob job) {
    Map<Target, Set<Target>> next = new HashMap<>(probes);
    job.candidates().forEach(target -> next.put(target, callbacks.apply(target)));
    boolean placed = next.equals(probes);
    if (!placed && next.size() <= MAX_PROBES) {
      probes = next;
    }
    return placed;
  }
}
