package dev.whatif.analysis.internal;

import dev.whatif.analysis.Hotspot;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sum of the surveys: where the time goes, and during how much of the run each target runs at all. */
final class OrdinaryProfile {
  /** A target that a survey usually sees for less than this can be missed by chance. */
  private static final double UNMISSABLE_NANOS = 50e6;

  private static final class Time {
    double cpu;
    double wait;
    boolean surveyed;
    long surveys;
    /** The stretch in which the target was last seen, counted from 1. */
    long lastStretch;
    double presentNanos;
  }

  /** The time between two surveys. Each member of a group surveys only its own code, so each has its own. */
  private static final class Stretch {
    long number = 1;
    double coveredNanos;
    double surveyedNanos;
    double cpuNanos;
    double waitNanos;
  }

  private final Map<Target, Time> times = new HashMap<>();
  private final Map<String, Stretch> stretchOfProcess = new HashMap<>();
  private final Map<String, String> processOfRun = new HashMap<>();
  private double cpuNanos;
  private double waitNanos;
  private double elapsedNanos;

  /** Counts time spent experimenting towards the stretch that the next survey ends. */
  void elapse(double nanos) {
    elapsedNanos += nanos;
  }

  /** A probe saw the target run. */
  void seen(Target target) {
    time(target).lastStretch = stretchOf(target.process()).number;
  }

  void add(Survey survey) {
    cpuNanos += (double) survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      waitNanos += (double) share.waitNanos();
      Target target = share.target();
      add(target, share).surveyed = true;
      if (target.isLine()) {
        add(target.wholeMethod(), share);
      }
    }
    survey.contexts().forEach(share -> add(share.target(), share));
    survey.shares().stream().findAny().ifPresent(share -> processOfRun.put(survey.run(), share.target().process()));
    String process = processOfRun.getOrDefault(survey.run(), "");
    Stretch stretch = stretchOf(process);
    stretch.surveyedNanos += (double) survey.nanos();
    stretch.cpuNanos += (double) survey.cpuNanos();
    stretch.waitNanos += survey.shares().stream().mapToDouble(Survey.Share::waitNanos).sum();
    double nanos = elapsedNanos - stretch.coveredNanos;
    if (nanos > 0) {
      times.forEach((target, time) ->
          time.presentNanos += time.lastStretch == stretch.number && target.process().equals(process) ? nanos : 0);
    }
    stretch.coveredNanos = elapsedNanos;
    stretch.number++;
  }

  private Stretch stretchOf(String process) {
    return stretchOfProcess.computeIfAbsent(process, key -> new Stretch());
  }

  private Time add(Target target, Survey.Share share) {
    Time time = time(target);
    time.cpu += (double) share.cpuNanos();
    time.wait += (double) share.waitNanos();
    time.surveys++;
    time.lastStretch = stretchOf(target.process()).number;
    return time;
  }

  private Time time(Target target) {
    return times.computeIfAbsent(target, key -> new Time());
  }

  /** The share of the run in which the target runs; 1 where the surveys cannot tell. */
  double presence(Target target) {
    Time time = times.get(target);
    if (time == null || time.presentNanos == 0 || time.cpu + time.wait < UNMISSABLE_NANOS * (double) Math.max(1, time.surveys)) {
      return 1;
    }
    double presence = time.presentNanos / stretchOf(target.process()).coveredNanos;
    return presence > 0.8 ? 1 : presence;
  }

  /** All the time that the surveys saw in a target. */
  double nanos(Target target) {
    Time time = times.get(target);
    return time == null ? 0 : time.cpu + time.wait;
  }

  /** How many threads are in a target at once, on average. */
  double threadsIn(Target target) {
    return nanos(target) / Math.max(1, stretchOf(target.process()).surveyedNanos);
  }

  /** How many cores the program keeps busy; 0 if it was never surveyed. */
  double busyCores() {
    return stretchOfProcess.values().stream().mapToDouble(each -> each.cpuNanos / Math.max(1, each.surveyedNanos)).sum();
  }

  /** How many threads wait for the outside world on behalf of code in scope, on average. */
  double waitingThreads() {
    return stretchOfProcess.values().stream().mapToDouble(each -> each.waitNanos / Math.max(1, each.surveyedNanos)).sum();
  }

  @Nullable Hotspot hotspot(Target target) {
    return cpuNanos + waitNanos <= 0 ? null : hotspot(target, times.getOrDefault(target, new Time()));
  }

  private Hotspot hotspot(Target target, Time time) {
    return new Hotspot(target, time.cpu / Math.max(1, cpuNanos), time.wait / Math.max(1, cpuNanos + waitNanos));
  }

  List<Target> largest(int limit) {
    return hottest(limit).stream().map(Hotspot::target).toList();
  }

  List<Hotspot> hottest(int limit) {
    return times.entrySet().stream().filter(entry -> entry.getValue().surveyed)
        .sorted(Comparator.comparingDouble((Map.Entry<Target, Time> entry) -> -entry.getValue().cpu - entry.getValue().wait)
            .thenComparing(entry -> entry.getKey().className()).thenComparingInt(entry -> entry.getKey().line()))
        .limit(limit).map(entry -> hotspot(entry.getKey(), entry.getValue())).toList();
  }
}
