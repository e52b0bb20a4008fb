package dev.whatif.runtime.internal.control;

import dev.whatif.analysis.Analysis;
import dev.whatif.live.Variable;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Survey;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.lifecycle.Onlooker;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.trace.Tracer;
import java.lang.instrument.Instrumentation;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the sessions of one stay, and keeps their counters. A counter only rises, and reading it resets nothing. */
final class Follower implements Onlooker {
  final Tracer tracer = new Tracer();

  private final Instrumentation instrumentation;
  private final boolean attached;
  private final Map<Variable, Long> totals = new EnumMap<>(Variable.class);
  /** How much of each of the session's own counts is in the totals. */
  private final Map<Object, Long> counted = new HashMap<>();
  private @Nullable Bench bench;
  private volatile @Nullable OldFrames oldFrames;
  private volatile String run = "";

  Follower(Instrumentation instrumentation, boolean attached) {
    this.instrumentation = instrumentation;
    this.attached = attached;
  }

  @Override
  public void began(Bench next) {
    synchronized (this) {
      letGo();
      bench = next;
    }
    run = next.run();
    tracer.follow(next);
    oldFrames = attached ? new OldFrames(next.options(), next.surveyor().tally()::isInScope, instrumentation) : null;
  }

  @Override
  public void recorded(Entry entry, Analysis analysis) {
    OldFrames old = oldFrames;
    if (entry instanceof Experiment && count() == 1 && old != null) {
      old.look();
    }
    if (old != null && (entry instanceof Experiment || entry instanceof Survey)) {
      old.checkMonitors();
    }
  }

  /** For the control thread, while experiments may run. */
  void watchMonitors() {
    OldFrames old = oldFrames;
    if (old != null) {
      old.watchMonitors();
    }
  }

  private synchronized long count() {
    return totals.merge(Variable.EXPERIMENTS, 1L, Long::sum);
  }

  @Override
  public List<String> conclude() {
    OldFrames old = oldFrames;
    return old == null ? List.of() : old.notes();
  }

  /** The id of the latest run in the profile. */
  String run() {
    return run;
  }

  synchronized long counter(Variable counter) {
    catchUp();
    return totals.getOrDefault(counter, 0L);
  }

  /** Takes the last counts of the session, and forgets it. */
  synchronized void letGo() {
    catchUp();
    counted.clear();
    bench = null;
    tracer.follow(null);
  }

  private void catchUp() {
    if (bench != null) {
      for (Point point : bench.points().all()) {
        add(Variable.VISITS, point, point.visits());
      }
      add(Variable.DELAY_INSERTED, Variable.DELAY_INSERTED, bench.clock().delayAt(System.nanoTime()));
      add(Variable.SAMPLES_DROPPED, Variable.SAMPLES_DROPPED, bench.surveyor().tally().dropped());
    }
  }

  private void add(Variable counter, Object source, long count) {
    long rise = count - counted.getOrDefault(source, 0L);
    if (rise > 0) {
      counted.put(source, count);
      totals.merge(counter, rise, Long::sum);
    }
  }
}
