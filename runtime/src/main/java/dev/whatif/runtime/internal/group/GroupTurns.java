package dev.whatif.runtime.internal.group;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.experiment.Turns;
import dev.whatif.speedup.GroupClock;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * One study's turns at leading. Members queue by ticket, and one with more open questions comes back sooner. A leader keeps
 * the lead while it records and plans, so that this work falls into nobody's windows. Nobody waits for a member that hangs.
 */
final class GroupTurns implements Turns {
  /** After this long without a turn, the study looks at its traffic and candidates again. */
  private static final long LOOK_AROUND_NANOS = 200 * Ticker.MILLISECOND;
  private static final long POLL_NANOS = 2 * Ticker.MILLISECOND;
  private static final double STRIDE = 1 << 10;
  /** What a member whose targets are all settled counts for, in unsettled targets. */
  private static final double SETTLED_WEIGHT = 0.5;

  private final Board board;
  private final Seat seat;
  private final GroupClock clock;
  private final Ticker ticker;
  private final Runnable beforeTurn;
  private final Runnable afterHolding;

  private long surveys;
  private long ticket;
  private double weight = 1;
  private boolean hasTargets = true;
  private List<Seat> present = List.of();
  private long changes;

  GroupTurns(Board board, Seat seat, GroupClock clock, Ticker ticker, Runnable beforeTurn, Runnable afterHolding) {
    this.board = board;
    this.seat = seat;
    this.clock = clock;
    this.ticker = ticker;
    this.beforeTurn = beforeTurn;
    this.afterHolding = afterHolding;
    surveys = board.surveys.get();
  }

  @Override
  public void holdOthers() throws Ticker.Stopped {
    seat.ticket.set(Seat.HOLDING_OTHERS);
    endTurn();
    while (clock.leader() != GroupClock.NOBODY) {
      ticker.sleep(POLL_NANOS);
    }
    clock.depose(GroupClock.NOBODY);
  }

  @Override
  public boolean isSurveyCalled() {
    return board.surveys.get() != surveys;
  }

  @Override
  public void callSurvey() throws Ticker.Stopped {
    board.surveys.compareAndSet(surveys, surveys + 1);
    surveys = board.surveys.get();
    holdOthers();
  }

  @Override
  public boolean await(int offered, LongSupplier unsettled) throws Ticker.Stopped {
    if (seat.ticket.get() == Seat.HOLDING_OTHERS) {
      afterHolding.run();
    }
    hasTargets = offered > 0;
    ticket = ticket > 0 ? ticket : board.served.get() + (long) Math.ceil(STRIDE / weight);
    seat.ticket.set(hasTargets ? ticket : Seat.NOT_WAITING);
    endTurn();
    long start = ticker.now();
    while (!(hasTargets && isNext() && clock.tryLead())) {
      // Just after the heartbeats, for the same reason that those come together.
      ticker.sleep(Heartbeat.PERIOD_NANOS - Math.floorMod(System.nanoTime(), Heartbeat.PERIOD_NANOS));
      if (isSurveyCalled() || ticker.now() - start > LOOK_AROUND_NANOS) {
        seat.ticket.set(Seat.NOT_WAITING);
        return false;
      }
    }
    seat.ticket.set(Seat.NOT_WAITING);
    board.served.set(Math.max(board.served.get(), ticket));
    ticket = 0;
    while (clock.leads() && anyAwake(other -> other.listening.get() == 0)) {
      ticker.sleep(POLL_NANOS);
    }
    changes = board.changes.get();
    present = board.awake();
    if (!clock.leads() || anyAwake(other -> other.ticket.get() == Seat.HOLDING_OTHERS)) {
      return false;
    }
    beforeTurn.run();
    weight = SETTLED_WEIGHT + unsettled.getAsLong();
    return true;
  }

  private boolean isNext() {
    return !isSurveyCalled() && !anyAwake(other -> other.ticket.get() != Seat.NOT_WAITING && other.ticket.get() < ticket);
  }

  /** A member that has just hung looks well until its next beat is missing, so this waits for one from each. */
  @Override
  public boolean wasSound() throws Ticker.Stopped {
    long end = System.nanoTime();
    for (Seat member : present) {
      while (member.beat.get() - end < 0 && member.isAwake(System.nanoTime())) {
        ticker.sleep(POLL_NANOS);
      }
      if (!member.isAwake(System.nanoTime())) {
        return false;
      }
    }
    return clock.leads() && board.changes.get() == changes;
  }

  @Override
  public boolean allSettled(boolean own) {
    seat.verdict.set(!hasTargets ? Seat.INDIFFERENT : own ? Seat.SETTLED : Seat.UNSETTLED);
    if (anyAwake(other -> other.verdict.get() == Seat.SETTLED) && !anyAwake(other -> other.verdict.get() == Seat.UNSETTLED)) {
      board.settled.set(1);
    }
    return board.settled.get() != 0;
  }

  @Override
  public int count() {
    return Math.max(1, board.awake().size());
  }

  /** Until this JVM has left, nobody may pause it. */
  @Override
  public boolean withdraw() {
    seat.ticket.set(Seat.HOLDING_OTHERS);
    board.changes.increment();
    afterHolding.run();
    return board.experiments.get() > 0;
  }

  private void endTurn() {
    WhatifHooks.armed = 0;
    clock.resign();
  }

  private boolean anyAwake(Predicate<Seat> test) {
    for (Seat other : board.awake()) {
      if (test.test(other)) {
        return true;
      }
    }
    return false;
  }
}
