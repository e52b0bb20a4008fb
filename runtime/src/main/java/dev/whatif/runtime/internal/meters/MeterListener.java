package dev.whatif.runtime.internal.meters;

import dev.whatif.profile.MeterSpec;
import dev.whatif.profile.PointKind;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.boot.WhatifMeterHooks;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Receives the hooks in Micrometer's meters, and passes on to the progress points what they name. */
final class MeterListener extends WhatifMeterHooks {
  private static final int MAX_NAMES = 1000;

  private static final class Caller {
    final Readings.Recent readings = new Readings.Recent();
    /** A composite meter calls one in each of its registries. */
    int depth;
    /** A bit for each point that the outermost call has counted. */
    long counted;
  }

  @SuppressWarnings("ThreadLocalUsage") // A session has one of these listeners.
  private final ThreadLocal<Caller> callers = ThreadLocal.withInitial(Caller::new);
  private final List<MeterPoint> points = new ArrayList<>();
  private final Set<String> namesSeen = ConcurrentHashMap.newKeySet();
  private final Readings readings = new Readings();
  private final WhatifListener listener;

  private MeterListener(WhatifListener listener) {
    super(listener);
    this.listener = listener;
  }

  static void install(List<MeterSpec> specs, Points all, WhatifListener listener) {
    MeterListener meters = new MeterListener(listener);
    for (MeterSpec spec : specs) {
      Point point = all.get(all.idOf(spec.text(), spec.kind()));
      if (point != null) {
        MeterPoint meter = new MeterPoint(spec, point, listener);
        point.explainWith(() -> meter.problem(meters.namesSeen));
        meters.points.add(meter);
      }
    }
    WhatifMeterHooks.installed = meters;
  }

  @Override
  protected void onReading(long nanos) {
    long virtualTime = listener.spanStart();
    try {
      if (virtualTime != WhatifHooks.NO_SPAN) {
        readings.add(callers.get().readings, nanos, virtualTime);
      }
    } catch (VirtualMachineError programsOwn) {
      // The program is out of stack or memory, and will find that out for itself.
    }
  }

  @Override
  protected void onTimer(Object timer, long nanos) {
    // Micrometer drops a negative duration.
    enter(timer, nanos < 0 ? 0 : 1, nanos);
  }

  @Override
  protected void onCounter(Object counter, double amount) {
    enter(counter, amount, -1);
  }

  @Override
  protected void onLeaving() {
    try {
      Caller caller = callers.get();
      caller.depth = Math.max(0, caller.depth - 1);
    } catch (VirtualMachineError programsOwn) {
      // As above.
    }
  }

  private void enter(Object meter, double units, long nanos) {
    try {
      Caller caller = callers.get();
      if (caller.depth++ == 0) {
        caller.counted = 0;
      }
      if (units > 0 && Double.isFinite(units)) {
        fire(caller, new MeterId(meter), units, nanos);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError | VirtualMachineError unnamed) {
      // A meter that has no id, such as a mock, is nobody's point.
    }
  }

  /** Looks at a composite's members too, since their registries may rename them and add tags. */
  private void fire(Caller caller, MeterId id, double units, long nanos) throws ReflectiveOperationException {
    String name = id.name();
    if (!namesSeen.contains(name) && namesSeen.size() < MAX_NAMES) {
      namesSeen.add(name);
    }
    for (int i = 0; i < points.size(); i++) {
      MeterPoint point = points.get(i);
      if ((caller.counted & 1L << i) == 0 && point.spec.name().equals(name) && point.matches(id)) {
        caller.counted |= 1L << i;
        if (point.spec.kind() == PointKind.THROUGHPUT) {
          point.count(units);
        } else if (nanos >= 0) {
          point.time(readings.virtualLength(caller.readings, nanos));
        }
      }
    }
  }
}
