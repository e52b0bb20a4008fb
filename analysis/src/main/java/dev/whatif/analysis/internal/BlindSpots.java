package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import java.util.List;

/** Time that may be a target's although its probe does not see it. More experiments do not narrow it. */
final class BlindSpots {
  /** A probe or a hook that sees less than this share of a target's time has missed something. */
  private static final double FAR_LESS = 0.25;
  /** A survey that has seen less of a target is too coarse to contradict its probe. */
  private static final double ENOUGH_SAMPLED_NANOS = 20e6;
  /** With more of the cores busy, time off the core is only waiting for one. */
  private static final double SPARE_CORES = 0.75;
  /** Timers that end late and threads that wake leave a program idle for less than this share of the time. */
  private static final double NOTABLE_IDLENESS = 0.2;
  /** No code allocates without running: it makes at most this many times its share of the CPU of the garbage. */
  private static final double GARBAGE_PER_CPU = 10;
  /** One experiment may be a wild one, so it never rules out this much. */
  private static final double FIRST_LOOK_MARGIN = 0.05;

  /** About what it costs two threads that one blocks and the other wakes it. */
  private static final double WAKE_UP_NANOS = 10_000;
  private static final double NOTABLE_PARKING = 0.1;
  /** An idle probe cannot be switched off to be measured. Most of its cost is the inlining that it prevents. */
  private static final double IDLE_PROBE_NANOS = 10;
  private static final double NOTABLE_OVERHEAD = 0.04;
  private static final double MOST_OVERHEAD = 0.5;

  private final OrdinaryProfile ordinary;
  private final double concurrency;
  private final boolean coresToSpare;
  private final double gcShare;
  private final boolean unowned;
  /** The share of the time that goes on blocking and waking. A real speedup can spare threads the wait altogether. */
  private final double parking;
  /** How many times as long a unit of progress may take for whatif's being there. Every share shrinks by as much. */
  private final double dilution;
  private final Footprint unprobed;

  /**
   * The blind spots at one point.
   *
   * @param paced whether a clock is shown to set the pace, so that no other time matters
   */
  BlindSpots(PointModel point, PointModel.Fits fits, boolean paced, OrdinaryProfile ordinary, int cores, double gcShare) {
    this.ordinary = ordinary;
    this.gcShare = paced ? 0 : gcShare;
    concurrency = point.concurrency();
    coresToSpare = ordinary.busyCores() < SPARE_CORES * cores;
    double active = ordinary.busyCores() + ordinary.waitingThreads();
    boolean idle = active > 0 && active < (1 - NOTABLE_IDLENESS - gcShare) * Math.min(1, concurrency);
    unowned = !paced && (idle || (point.kind() == PointKind.THROUGHPUT && !fits.placebo().isTrusted()));
    double waking = point.wakeUpsPerNano() * WAKE_UP_NANOS / Math.max(1, Math.min(concurrency, ordinary.busyCores()));
    parking = paced || waking < NOTABLE_PARKING ? 0 : Math.min(1, waking);
    Level unhooked = fits.unhooked();
    double hooks = unhooked == null || unhooked.gain() < NOTABLE_OVERHEAD + Math.sqrt(unhooked.variance()) ? 0 : unhooked.gain();
    double probes = point.probesPerNano() * IDLE_PROBE_NANOS / Math.max(1, ordinary.busyCores());
    dilution = 1 / (1 - Math.min(MOST_OVERHEAD, hooks + probes));
    unprobed = point.unprobed;
  }

  /** Whether most of the target's time is spent in waits that no hook sees, and that a virtual speedup leaves as they are. */
  boolean waitsUnseen(Footprint footprint) {
    double all = footprint.whole() + footprint.relayed();
    return coresToSpare && footprint.own() < FAR_LESS * all && all > Verdict.NEGLIGIBLE;
  }

  /** Whether the program waits for things that no target is charged with, which this one may have begun. */
  boolean mayOwnWaits(Footprint footprint) {
    return unowned && footprint.handsOff();
  }

  /** Whether the probe saw far less of the target than the surveys did. */
  boolean probeMisses(Target target, Footprint footprint) {
    return footprint.whole() == 0
        || (ordinary.nanos(target) >= ENOUGH_SAMPLED_NANOS
            && footprint.whole() + footprint.relayed() < FAR_LESS * sampledShare(target));
  }

  List<Gain> widen(Target target, Footprint footprint, Estimate estimate) {
    Hotspot hotspot = ordinary.hotspot(target);
    double collections = hotspot == null ? 0 : gcShare * Math.min(1, GARBAGE_PER_CPU * hotspot.cpuShare());
    double sideEffects = collections + Math.min(parking, footprint.whole());
    double slowing = dilution * Math.min(1 / (1 - MOST_OVERHEAD), footprint.slowingOver(unprobed));
    boolean firstLook = estimate.experiments() < 2;
    double size = Math.max(sampledShare(target), footprint.whole());
    double unmeasured = mayOwnWaits(footprint) ? 1
        : firstLook || probeMisses(target, footprint) ? Math.min(1, Moments.HIGHEST_YIELD * size) : 0;
    double margin = firstLook ? FIRST_LOOK_MARGIN : Fit.allowance(0);
    return estimate.curve().stream()
        .map(entry -> covering(entry, entry.low(), slowing * entry.high() + sideEffects * entry.speedup()))
        .map(entry -> covering(entry, entry.low(),
            Math.min(entry.high() + footprint.preempted(), Moments.HIGHEST_YIELD * footprint.own() * entry.speedup())))
        .map(entry -> covering(entry, entry.gain() - margin, entry.gain() + margin))
        .map(entry -> covering(entry, firstLook ? 0 : entry.low(), unmeasured == 0 ? entry.high() : unmeasured * entry.speedup()))
        .toList();
  }

  private double sampledShare(Target target) {
    return ordinary.threadsIn(target) / concurrency;
  }

  /** The same entry, with an interval that reaches at least this far. */
  static Gain covering(Gain entry, double low, double high) {
    return new Gain(entry.speedup(), entry.gain(), Math.min(entry.low(), low), Math.max(entry.high(), Math.min(1, high)));
  }
}
