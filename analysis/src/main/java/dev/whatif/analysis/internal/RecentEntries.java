package dev.whatif.analysis.internal;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the latest surveys and experiments back, since only later ones show whether they belong to their run's
 * {@link SteadyPhase}. Those that do make up the evidence. Memory is bounded: older ones stay in it as they were judged.
 */
final class RecentEntries {
  /** In latency samples, so about 4 MB. A reading or a survey's share takes as much memory as several. */
  private static final int CAPACITY = 160_000;
  private static final int READING_SIZE = 12;
  private static final int SHARE_SIZE = 6;

  private static final class Held {
    final Entry entry;
    final SteadyPhase.@Nullable Load load;
    final long size;
    boolean steady = true;
    boolean inEvidence;

    Held(Entry entry, SteadyPhase.@Nullable Load load, long size) {
      this.entry = entry;
      this.load = load;
      this.size = READING_SIZE + size;
    }
  }

  private final List<Held> held = new ArrayList<>();
  private Evidence evidence = new Evidence();
  private long size;
  /** How many of those held have been added to the evidence or left out of it. */
  private int decided;
  private boolean forgotten;
  private long experiments;
  private long counted;

  void add(Experiment experiment) {
    experiments++;
    long readings = 0;
    for (Window window : experiment.windows()) {
      for (Reading reading : window.readings()) {
        readings += READING_SIZE + reading.latencies().size();
      }
    }
    hold(new Held(experiment, SteadyPhase.Load.of(experiment), readings));
  }

  void add(Survey survey) {
    Survey times =
        new Survey(survey.run(), survey.nanos(), survey.cpuNanos(), timesOf(survey.shares()), timesOf(survey.contexts()));
    hold(new Held(times, null, (long) SHARE_SIZE * (times.shares().size() + times.contexts().size())));
  }

  private static List<Survey.Share> timesOf(List<Survey.Share> shares) {
    return shares.stream().map(share -> new Survey.Share(share.target(), share.cpuNanos(), share.waitNanos())).toList();
  }

  private void hold(Held entry) {
    held.add(entry);
    size += entry.size;
    if (size > CAPACITY) {
      decide();
      List<Held> older = held.subList(0, (held.size() + 1) / 2);
      size -= older.stream().mapToLong(each -> each.size).sum();
      older.clear();
      decided = held.size();
      forgotten = true;
    }
  }

  Evidence evidence() {
    decide();
    return evidence;
  }

  long experiments() {
    return experiments;
  }

  /** How many experiments are not in the evidence. */
  long leftOut() {
    decide();
    return experiments - counted;
  }

  private void decide() {
    if (decided == held.size()) {
      return;
    }
    Map<String, List<Held>> runs = new HashMap<>();
    held.forEach(each -> runs.computeIfAbsent(each.entry.run(), run -> new ArrayList<>()).add(each));
    runs.values().forEach(RecentEntries::judge);
    long misjudged = held.subList(0, decided).stream().filter(each -> each.steady != each.inEvidence).count();
    // Starting over loses what has been forgotten, which only a change of phase is worth.
    if (misjudged > (forgotten ? decided / 4 : 0)) {
      evidence = new Evidence();
      decided = 0;
      counted = 0;
      forgotten = false;
    }
    for (; decided < held.size(); decided++) {
      Held next = held.get(decided);
      next.inEvidence = next.steady;
      if (next.steady) {
        evidence.add(next.entry);
        counted += next.entry instanceof Experiment ? 1 : 0;
      }
    }
  }

  /** An entry with no load of its own goes with the next that has one, or else with the last. */
  private static void judge(List<Held> run) {
    Map<List<?>, List<Held>> byPoint = new HashMap<>();
    for (Held each : run) {
      if (each.load != null) {
        byPoint.computeIfAbsent(List.of(each.load.point(), each.load.kind()), point -> new ArrayList<>()).add(each);
      }
    }
    for (List<Held> alike : byPoint.values()) {
      boolean[] steady = SteadyPhase.of(alike.stream().map(each -> Objects.requireNonNull(each.load)).toList());
      for (int i = 0; i < steady.length; i++) {
        alike.get(i).steady = steady[i];
      }
    }
    boolean next =
        run.stream().filter(each -> each.load != null).reduce((one, later) -> later).map(last -> last.steady).orElse(true);
    for (int i = run.size() - 1; i >= 0; i--) {
      Held each = run.get(i);
      each.steady = each.load == null ? next : each.steady;
      next = each.steady;
    }
  }
}
