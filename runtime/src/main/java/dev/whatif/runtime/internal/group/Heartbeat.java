package dev.whatif.runtime.internal.group;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.JvmMeters;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.threads.AgentThread;
import dev.whatif.speedup.GroupClock;
import dev.whatif.speedup.GroupSignals;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A thread that shows the group this JVM's pulse, meters and visits, follows the schedule, and deposes a leader that hangs. */
final class Heartbeat {
  static final long PERIOD_NANOS = 10 * Ticker.MILLISECOND;
  /** A longer gap between two beats, which the collector does not explain, spoils the experiment under way. */
  private static final long LAPSE_NANOS = 150 * Ticker.MILLISECOND;
  /** Reading the CPU clocks costs more than all the rest of a beat. */
  private static final int BEATS_PER_CPU_READING = 2;

  private final Board board;
  private final Seat seat;
  private final GroupClock clock;
  private final GroupSignals signals;
  private final Points points;
  private final List<PointRow> rows = new ArrayList<>();
  private final JvmMeters meters = new JvmMeters();
  private final Thread thread;
  private volatile boolean stopped;
  private long beats;
  private long gcNanos = meters.gcNanos();
  private long jitNanos = meters.jitNanos();
  private long cpuNanos = meters.cpuNanos();

  Heartbeat(Board board, Seat seat, GroupClock clock, GroupSignals signals, Points points, Consumer<Throwable> onFailure)
      throws ReflectiveOperationException {
    this.board = board;
    this.seat = seat;
    this.clock = clock;
    this.signals = signals;
    this.points = points;
    thread = new AgentThread("group", () -> run(onFailure));
  }

  void start() {
    beat();
    thread.start();
  }

  /** Returns when the last beat is over. */
  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    while (thread.isAlive()) {
      LockSupport.parkNanos(Ticker.MILLISECOND);
    }
    seat.beat.set(0);
    for (Point point : points.marked()) {
      point.setOutlet(null);
    }
  }

  private void run(Consumer<Throwable> onFailure) {
    try {
      while (!stopped) {
        beat();
        // A program that interrupts every thread must not make this one spin.
        Thread.interrupted();
        // All members wake together, and so disturb the program's threads once.
        LockSupport.parkNanos(PERIOD_NANOS - Math.floorMod(System.nanoTime(), PERIOD_NANOS));
      }
    } catch (Throwable failure) {
      onFailure.accept(failure);
    }
  }

  private void beat() {
    clock.catchUp();
    long paused = addMeters();
    showPoints();
    follow();
    seat.clockOffset.set(Clocks.offset());
    long now = System.nanoTime();
    long last = seat.beat.get();
    if (last == 0 || now - last > Math.min(Seat.LEASE_NANOS, LAPSE_NANOS + paused)) {
      board.changes.increment();
    }
    seat.beat.set(now);
  }

  /** Returns for how long the collector has stopped this JVM since the last beat. */
  private long addMeters() {
    long paused = meters.gcNanos() - gcNanos;
    gcNanos += paused;
    board.gcNanos.getAndAdd(paused);
    if (beats++ % BEATS_PER_CPU_READING == 0) {
      long compiled = meters.jitNanos() - jitNanos;
      long ran = meters.cpuNanos() - cpuNanos;
      jitNanos += compiled;
      cpuNanos += ran;
      board.jitNanos.getAndAdd(compiled);
      board.cpuNanos.getAndAdd(ran);
    }
    return paused;
  }

  private void showPoints() {
    List<Point> marked = points.marked();
    for (int i = 0; i < marked.size(); i++) {
      if (i == rows.size()) {
        rows.add(seat.row(i));
        rows.get(i).attach(marked.get(i));
        seat.points.set(i + 1);
      }
      rows.get(i).showVisits(marked.get(i).visits());
    }
  }

  private void follow() {
    int leader = clock.leader();
    long awake = 1L << seat.number;
    boolean waiting = false;
    boolean held = false;
    for (Seat other : board.awake()) {
      awake |= 1L << other.number;
      waiting |= other.ticket.get() > 0;
      held |= other.ticket.get() == Seat.HOLDING_OTHERS;
    }
    signals.hear(awake);
    if (leader != GroupClock.NOBODY && (awake >>> leader & 1) == 0) {
      clock.depose(leader);
    }
    // The hooks stay on from one turn to the next.
    boolean listening = leader != GroupClock.NOBODY || (waiting && !held);
    if (listening != (WhatifHooks.experimenting != null)) {
      WhatifHooks.experimenting = listening ? WhatifHooks.listener : null;
    }
    seat.listening.set(listening ? 1 : 0);
  }
}
