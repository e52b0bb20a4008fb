package dev.whatif.runtime.internal.survey;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the timer beside perf, at first and then for as long as perf misses a notable part of the program's CPU time. */
final class Backfill {
  private static final double NOTABLE = 0.05;
  /** With less CPU time than this, a few samples more or less would decide. */
  private static final long JUDGED_NANOS = 100_000_000;

  private final TimerSampler timer;
  private Map<Long, Long> clocksAtStart = Map.of();
  private boolean needed = true;
  /** The share of the CPU time that the timer last found missing in whatif's own hooks, which is no reason to run it. */
  private double overhead;

  Backfill(TimerSampler timer) {
    this.timer = timer;
  }

  /** Whether the next stretch will run the timer. */
  boolean isNeeded() {
    return needed;
  }

  void start() {
    clocksAtStart = timer.cpuClocks();
    if (needed) {
      timer.start();
    }
  }

  /** What each live thread has used since the start. */
  Map<Long, Long> cpuByThread() {
    Map<Long, Long> used = new HashMap<>(timer.cpuClocks());
    used.replaceAll((thread, now) -> now - clocksAtStart.getOrDefault(thread, 0L));
    return used;
  }

  /** Ends the stretch, and returns the timer's samples, if it ran. */
  List<Sample> stop() {
    return timer.take();
  }

  void close() {
    timer.close();
  }

  /** Adds what perf's samples lack. Time that nothing explains still counts towards the total. */
  void addTo(Tally tally, Shortfall shortfall) {
    long explained = 0;
    long inHooks = 0;
    for (Sample sample : shortfall.explanation()) {
      timer.addTo(tally, sample);
      explained += sample.nanos();
      inHooks += shortfall.isOverhead(sample) ? sample.nanos() : 0;
    }
    long cpuNanos = shortfall.cpuNanos();
    long excused = needed ? 0 : (long) (overhead * cpuNanos);
    tally.addCpu(List.of(), Math.max(0, shortfall.nanos() - explained - excused));
    if (cpuNanos >= JUDGED_NANOS) {
      overhead = needed ? inHooks / (double) cpuNanos : overhead;
      needed = tally.showsCharges() || shortfall.nanos() > (overhead + NOTABLE) * cpuNanos;
    }
  }
}
