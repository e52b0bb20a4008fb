package dev.whatif.speedup;

import java.util.concurrent.atomic.LongAdder;

/** One target for the length of one experiment, and what its visits cost. */
public final class Trial {
  /** The probe id of a placebo, which no code enters. */
  public static final int PLACEBO = -1;

  /** Visits at least this long are all timed; reading the clock would swamp shorter ones, so a sample of them is. */
  private static final double ALWAYS_TIMED_NANOS = 2_000;
  private static final double NANOS_PER_TIMED_VISIT = 16_000;
  private static final int MAX_STRIDE = 1024;
  /** Other threads are shown the delay of visits at least this long while they last. */
  private static final double LONG_VISIT_NANOS = 8_000;
  private static final int REFRESH_EVERY = 64;
  /** The processor overlaps a visit with reading the clock, and no longer with other work, which blurs it this much. */
  private static final double CLOCK_BLUR_NANOS = 30;
  private static final double BLURRED_VISIT_NANOS = 200;

  /**
   * Running totals over all threads.
   *
   * @param offCoreNanos time in visits for which the thread was off its core, outside any wait that a hook saw
   * @param relayedNanos time in visits spent waiting for a thread that itself waits where no hook sees it
   * @param addedNanos what a real slowdown added to the visits
   * @param handOffs visits that reached a hook and never waited, and so may have begun something that nobody waits for
   * @param wakeUps how often a thread, in the target or not, blocked until another let it go on
   */
  public record Totals(
      long ownNanos, long offCoreNanos, long relayedNanos, long addedNanos, long visits, long handOffs, long wakeUps) {
    /** What has been added since then. */
    public Totals since(Totals earlier) {
      return new Totals(ownNanos - earlier.ownNanos, offCoreNanos - earlier.offCoreNanos, relayedNanos - earlier.relayedNanos,
          addedNanos - earlier.addedNanos, visits - earlier.visits, handOffs - earlier.handOffs, wakeUps - earlier.wakeUps);
    }
  }

  final int probe;

  private final LongAdder ownNanos = new LongAdder();
  private final LongAdder timedNanos = new LongAdder();
  private final LongAdder timedVisits = new LongAdder();
  private final LongAdder visits = new LongAdder();
  private final LongAdder offCoreNanos = new LongAdder();
  private final LongAdder relayedNanos = new LongAdder();
  private final LongAdder addedNanos = new LongAdder();
  private final LongAdder handOffs = new LongAdder();
  private final LongAdder wakeUps = new LongAdder();
  private volatile boolean slowsWholeVisits;
  private volatile double visitNanos;
  private volatile double sampledNanos = Double.NaN;
  private volatile boolean waitsOutside;

  /** A trial of a target of which nothing is known. */
  public Trial(int probe) {
    this(probe, LONG_VISIT_NANOS);
  }

  Trial(int probe, double visitNanos) {
    this.probe = probe;
    this.visitNanos = visitNanos;
  }

  public int probe() {
    return probe;
  }

  /** Another trial of the same target, which starts from what this one has learnt. */
  public Trial again() {
    Trial next = new Trial(probe);
    next.visitNanos = visitNanos;
    next.waitsOutside = waitsOutside;
    return next;
  }

  /** The target's own time so far, over all threads. */
  public long ownNanos() {
    return ownNanos.sum();
  }

  public Totals totals() {
    return new Totals(
        ownNanos.sum(), offCoreNanos.sum(), relayedNanos.sum(), addedNanos.sum(), visits.sum(), handOffs.sum(), wakeUps.sum());
  }

  /** Makes a real slowdown lengthen a visit's time off the core and its relayed waits too. A speedup cannot undo that. */
  public void slowWholeVisits() {
    slowsWholeVisits = true;
  }

  boolean slowsWholeVisits() {
    return slowsWholeVisits;
  }

  /** The mean own time of a visit. */
  public double visitNanos() {
    return visitNanos;
  }

  /** About how many visits there have been. */
  public long visits() {
    return visits.sum();
  }

  /** Tells what a visit costs by a sampling profile, which is closer than the clock for the very shortest. */
  public void setSampledCost(double nanos) {
    sampledNanos = nanos;
  }

  /** Whether visits are too short for the clock to time them well. */
  public boolean isBlurred() {
    return visitNanos <= BLURRED_VISIT_NANOS;
  }

  double shortVisitNanos() {
    double timed = visitNanos;
    double sampled = sampledNanos;
    return Double.isNaN(sampled) || !isBlurred()
        ? timed
        : Math.max((timed - CLOCK_BLUR_NANOS) / 2, Math.min(sampled, timed + CLOCK_BLUR_NANOS));
  }

  void visited(int count, boolean handedOff) {
    visits.add(count);
    if (handedOff) {
      handOffs.add(count);
    }
  }

  public boolean isPlacebo() {
    return probe == PLACEBO;
  }

  void addOwn(long nanos) {
    ownNanos.add(nanos);
  }

  void addOffCore(long nanos) {
    offCoreNanos.add(nanos);
  }

  void addRelayed(long nanos) {
    relayedNanos.add(nanos);
  }

  void wokeUp() {
    wakeUps.increment();
  }

  void addSlowdown(long nanos) {
    addedNanos.add(nanos);
  }

  /** Records a timed visit, the calling thread's {@code nth} in this trial. */
  void timed(long nanos, int nth) {
    timedNanos.add(nanos);
    timedVisits.increment();
    boolean tooFewToTrust = nth < REFRESH_EVERY && visitNanos < ALWAYS_TIMED_NANOS && nanos < ALWAYS_TIMED_NANOS;
    if (nth % REFRESH_EVERY == 0 || (nth < REFRESH_EVERY && !tooFewToTrust)) {
      visitNanos = Math.max(0, timedNanos.sum() / (double) Math.max(1, timedVisits.sum()));
    }
  }

  /** One visit in this many is timed. */
  int stride() {
    double nanos = visitNanos;
    return nanos >= ALWAYS_TIMED_NANOS ? 1 : (int) Math.min(MAX_STRIDE, NANOS_PER_TIMED_VISIT / Math.max(1, nanos));
  }

  boolean hasLongVisits() {
    return visitNanos >= LONG_VISIT_NANOS;
  }

  /** Whether the outside world ended the target's last wait, as it probably will the next. */
  boolean waitsOutside() {
    return waitsOutside;
  }

  void waited(boolean outside) {
    if (waitsOutside != outside) {
      waitsOutside = outside;
    }
  }
}
