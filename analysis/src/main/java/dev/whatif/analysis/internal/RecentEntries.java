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
import java.util.stream.Collectors;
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
  /** The steady level of the experiments that are no longer held. */
  private final Map<SteadyPhase.Source, SteadyPhase.Load> earlier = new HashMap<>();
  private boolean forgotten;
  /** How many experiments have been left out since the evidence was begun. */
  private long skipped;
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
      List<Held> older = held.subList(0, (held.size() + 1) / 2);
      decideUpTo(older.size());
      bySource(older.stream().filter(each -> each.inEvidence).toList()).forEach((source, alike) ->
          earlier.put(source, SteadyPhase.levelOf(loadsOf(alike))));
      decided -= older.size();
      size -= older.stream().mapToLong(each -> each.size).sum();
      older.clear();
      forgotten = true;
    }
  }

  Evidence evidence() {
    decideUpTo(held.size());
    return evidence;
  }

  long experiments() {
    return experiments;
  }

  /** How many experiments are not in the evidence. */
  long leftOut() {
    decideUpTo(held.size());
    return experiments - counted;
  }

  private void decideUpTo(int end) {
    if (decided >= end) {
      return;
    }
    // Starting over loses what has been forgotten, which only a phase that has outlasted it is worth.
    boolean outlasted = forgotten && skipped > counted;
    if (outlasted) {
      earlier.clear();
    }
    judge();
    if (outlasted || (!forgotten && held.subList(0, decided).stream().anyMatch(each -> each.steady != each.inEvidence))) {
      evidence = new Evidence();
      decided = 0;
      counted = 0;
      skipped = 0;
      forgotten = false;
    }
    for (; decided < end; decided++) {
      Held next = held.get(decided);
      next.inEvidence = next.steady;
      if (next.steady) {
        evidence.add(next.entry);
      }
      if (next.entry instanceof Experiment) {
        counted += next.steady ? 1 : 0;
        skipped += next.steady ? 0 : 1;
      }
    }
  }

  /** An entry with no load of its own goes with its run's next one that has a load, or else with the last. */
  private void judge() {
    bySource(held).forEach((source, alike) -> {
      boolean[] steady = SteadyPhase.of(loadsOf(alike), earlier.get(source));
      for (int i = 0; i < steady.length; i++) {
        alike.get(i).steady = steady[i];
      }
    });
    Map<String, Boolean> next = new HashMap<>();
    held.stream().filter(each -> each.load != null).forEach(each -> next.put(each.entry.run(), each.steady));
    for (int i = held.size() - 1; i >= 0; i--) {
      Held each = held.get(i);
      each.steady = each.load == null ? next.getOrDefault(each.entry.run(), true) : each.steady;
      next.put(each.entry.run(), each.steady);
    }
  }

  private static Map<SteadyPhase.Source, List<Held>> bySource(List<Held> entries) {
    return entries.stream().filter(each -> each.load != null)
        .collect(Collectors.groupingBy(each -> Objects.requireNonNull(each.load).source()));
  }

  private static List<SteadyPhase.Load> loadsOf(List<Held> entries) {
    return entries.stream().map(each -> Objects.requireNonNull(each.load)).toList();
  }
}
