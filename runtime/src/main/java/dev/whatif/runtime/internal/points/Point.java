package dev.whatif.runtime.internal.points;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** One progress point. A window begins and ends at one of its visits, so that no fraction of a unit is counted. */
public class Point {
  /** The point's totals at one visit. */
  public record Edge(long visits, long latencyNanos, long realTime, long virtualTime) {}

  /** Lanes lie 128 bytes apart, so that no two share a cache line. */
  private static final int LANE_BYTES = 128;
  private static final long FIRST_LANE = (long) UnsafeApi.arrayBaseOffset(long[].class) + LANE_BYTES;

  private final String name;
  private final PointKind kind;
  private final LongAdder visits = new LongAdder();
  private final long[] visitsInLanes = new long[(Lanes.COUNT + 1) * LANE_BYTES / Long.BYTES];
  private final LongAdder latencyNanos = new LongAdder();
  private final OpenSpans openSpans = new OpenSpans();
  private final DoubleAdder extraUnits = new DoubleAdder();
  private volatile @Nullable Supplier<@Nullable String> explainer;
  private volatile @Nullable String untimedFuture;

  private final AtomicBoolean wantsEdge = new AtomicBoolean();
  private volatile Edge edge = new Edge(0, 0, 0, 0);
  private Edge beforeRequest = edge;
  private volatile @Nullable Outlet outlet;

  private final AtomicLongArray sample = new AtomicLongArray(Reading.MAX_LATENCIES);
  private final AtomicLong sampledFrom = new AtomicLong();
  private volatile boolean sampling;

  protected Point(String name, PointKind kind) {
    this.name = name;
    this.kind = kind;
  }

  public String name() {
    return name;
  }

  public PointKind kind() {
    return kind;
  }

  public long visits() {
    long sum = visits.sum();
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      sum += UnsafeApi.getLongVolatile(visitsInLanes, FIRST_LANE + (long) lane * LANE_BYTES);
    }
    return sum;
  }

  public OpenSpans openSpans() {
    return openSpans;
  }

  public void count() {
    visits.increment();
  }

  /** The next visit stands for this many more units of work than one. Readings count units. */
  public void addUnits(double extra) {
    extraUnits.add(extra);
  }

  /** Its method has returned a future that cannot be followed. Timing only the other calls would give a wrong mean. */
  public void giveUpTiming(Class<?> future) {
    if (untimedFuture == null) {
      untimedFuture = future.getName();
    }
  }

  public boolean isTimed() {
    return untimedFuture == null;
  }

  public void explainWith(Supplier<@Nullable String> explainer) {
    this.explainer = explainer;
  }

  /** What is wrong with this point, if its source knows. */
  public @Nullable String explanation() {
    if (!isTimed()) {
      return "The latency of " + name + " was not measured: it returns a " + untimedFuture + ", and whatif cannot see when that"
          + " completes. Time it with BEGIN..END, where END is code that gets the result, or with a Span.";
    }
    Supplier<@Nullable String> source = explainer;
    return source == null ? null : source.get();
  }

  /** Counts a visit in a lane that the calling thread owns. */
  public void countIn(int lane) {
    long offset = FIRST_LANE + (long) lane * LANE_BYTES;
    UnsafeApi.putLongRelease(visitsInLanes, offset, UnsafeApi.getLong(visitsInLanes, offset) + 1);
  }

  public void countSpan(long nanos) {
    latencyNanos.add(nanos);
    visits.increment();
    if (sampling) {
      long seen = sampledFrom.getAndIncrement();
      long slot = seen < sample.length() ? seen : ThreadLocalRandom.current().nextLong(seen + 1);
      if (slot < sample.length()) {
        sample.setRelease((int) slot, nanos);
      }
    }
  }

  public boolean wantsEdge() {
    Outlet group = outlet;
    return group == null ? wantsEdge.get() : group.isAsked();
  }

  /** Hands edges to a group of JVMs from now on; null stops that. */
  public void setOutlet(@Nullable Outlet outlet) {
    this.outlet = outlet;
  }

  /** The visit that was just counted happened at this time. */
  public void offerEdge(long realTime, long virtualTime) {
    Outlet group = outlet;
    if (group != null) {
      group.answer(realTime, virtualTime);
    } else if (wantsEdge.get() && wantsEdge.compareAndSet(true, false)) {
      edge = edgeAt(realTime, virtualTime);
    }
  }

  public Edge edgeAt(long realTime, long virtualTime) {
    return new Edge(visits() + (long) extraUnits.sum(), latencyNanos.sum(), realTime, virtualTime);
  }

  /**
   * Asks the next visit for an edge.
   *
   * @param opening whether it opens a window, whose spans are then sampled
   */
  public void requestEdge(boolean opening) {
    sampleSpans(opening);
    beforeRequest = edge;
    wantsEdge.set(true);
  }

  /** Begins a new sample of spans, or ends it. */
  public void sampleSpans(boolean begin) {
    if (begin) {
      sampledFrom.set(0);
      openSpans.forgetSwaps();
    }
    sampling = begin;
  }

  /** The edge last asked for, once there is one. */
  @SuppressWarnings("ReferenceEquality") // Any new edge, whatever it holds.
  public @Nullable Edge edge() {
    Edge latest = edge;
    return latest == beforeRequest ? null : latest;
  }

  /** None if spans may have been swapped, since then only their mean is right. */
  public List<Long> sampledSpans() {
    List<Long> latencies = new ArrayList<>();
    long count = openSpans.mayHaveSwapped() ? 0 : Math.min(sampledFrom.get(), sample.length());
    for (int i = 0; i < count; i++) {
      latencies.add(sample.getAcquire(i));
    }
    return latencies;
  }

  /** What happened between two edges. */
  public Reading between(Edge first, Edge last) {
    long nanos = last.realTime() - first.realTime();
    long delay = Math.max(0, nanos - (last.virtualTime() - first.virtualTime()));
    return new Reading(
        name, kind, last.visits() - first.visits(), nanos, delay, last.latencyNanos() - first.latencyNanos(), sampledSpans());
  }
}
