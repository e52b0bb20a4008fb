package dev.whatif.runtime.internal.context;

import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.boot.WhatifContextListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What all threads share of contexts, and the switch of the hand-over hooks. Those are on for good once the program has a
 * context. Until then they are on only for the beginning of each survey, to sample submitters.
 */
public final class Contexts {
  /** So many hand-overs cost a survey a few milliseconds, however small the tasks are. */
  private static final int HAND_OVERS_PER_SURVEY = 40_000;

  public final Gates gates;
  public final Regions regions;
  public final Parcels parcels = new Parcels();
  public final Trails trails = new Trails();

  private final WhatifContextListener listener;
  private volatile boolean inUse;
  private volatile int epoch;
  private volatile @Nullable Origins origins;
  private volatile long originsUntil = Long.MAX_VALUE;
  /** Threads race on this, which only lets a few more through. */
  private int handOvers;
  private boolean closed;

  public Contexts(Options options, Gates gates, ToIntBiFunction<String, PointKind> pointIds, WhatifContextListener listener) {
    this.gates = gates;
    this.listener = listener;
    regions = new Regions(options, pointIds);
    rehearse();
  }

  /** Loading a class inside a hand-over could take a class loader's lock under any lock of the program's. */
  private void rehearse() {
    Origins sampled = new Origins();
    Parcel parcel = new Parcel(Context.NONE.calling(0).from(sampled.sample(null, 0)), null);
    parcels.add(this, null, parcel);
    Trails scratch = new Trails();
    scratch.recording = true;
    scratch.of(Thread.currentThread()).moveTo(parcels.take(this, null, true).context());
    scratch.stop();
  }

  /** The program has a context, which tasks must carry from now on. */
  public void use() {
    if (!inUse) {
      beginUse();
    }
  }

  private synchronized void beginUse() {
    if (!inUse && !closed) {
      restart();
      inUse = true;
      // A survey may have just switched the hooks off.
      WhatifContext.carrying = listener;
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
  private void restart() {
    parcels.clear();
    epoch++;
    WhatifContext.carrying = listener;
  }

  public boolean isInUse() {
    return inUse;
  }

  /** Changes whenever hooks may have been missed, so that what a thread knew before is void. */
  public int epoch() {
    return epoch;
  }

  /** Counts a hand-over against the budget of a survey. */
  public void spend() {
    if (!inUse && ++handOvers >= HAND_OVERS_PER_SURVEY) {
      originsUntil = Math.min(originsUntil, System.nanoTime());
      switchOffUnlessInUse();
    }
  }

  private void switchOffUnlessInUse() {
    WhatifContext.carrying = null;
    if (inUse) {
      WhatifContext.carrying = listener;
    }
  }

  /** The calling thread's stack, for a sample of the submissions during a survey. */
  public @Nullable Origin sampleOrigin(@Nullable Origin earlier, int random) {
    Origins sampled = origins;
    return sampled == null ? null : sampled.sample(earlier, random);
  }

  public synchronized void beginSurvey() {
    originsUntil = Long.MAX_VALUE;
    origins = new Origins();
    if (!inUse && !closed) {
      handOvers = 0;
      restart();
    }
    trails.recording = true;
  }

  /** Whether any sample of this survey can have a context. */
  public boolean hasTrails() {
    return !trails.isEmpty();
  }

  /** The context of a sample that was taken of a platform thread between these times. */
  public Context during(long thread, long from, long to) {
    Context context = trails.during(thread, from, to);
    return to < originsUntil ? context : context.from(null);
  }

  public synchronized void endSurvey() {
    Origins sampled = origins;
    origins = null;
    if (sampled != null) {
      sampled.release();
    }
    trails.stop();
    if (!inUse) {
      WhatifContext.carrying = null;
      parcels.clear();
    }
  }

  /** Switches the hooks off for good. A survey that is under way can still be read. */
  public synchronized void close() {
    closed = true;
    inUse = false;
    WhatifContext.carrying = null;
    parcels.clear();
  }

  /** Sentences for the report. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>(regions.problems());
    if (parcels.hasOverflowed()) {
      problems.add("More than " + Parcels.MAX_WAITING + " tasks waited at once, so some ran outside their regions and callers.");
    }
    return problems;
  }
}
