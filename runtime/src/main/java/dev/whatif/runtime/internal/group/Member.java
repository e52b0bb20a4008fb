package dev.whatif.runtime.internal.group;

import dev.whatif.profile.Entry;
import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Spec;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.LiveStudy;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.program.LoadedCode;
import dev.whatif.runtime.internal.threads.JvmMachine;
import dev.whatif.runtime.internal.threads.Listener;
import dev.whatif.runtime.internal.threads.Peers;
import dev.whatif.speedup.GroupClock;
import dev.whatif.speedup.GroupSignals;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** This JVM's membership of a group, from joining to leaving. For the thread that experiments. */
final class Member implements Closeable {
  private static final String NO_MATCH = " matches nothing: ";

  private final GroupFile file;
  private final Bench alone;
  private final Listener listener;
  private final Board board;
  private final Seat seat;
  private final GroupClock clock;
  private final GroupPoints points;
  private final GroupMeters meters;
  private final GroupJournal journal;
  private final Heartbeat heartbeat;
  private final List<String> unmatched = new ArrayList<>();
  private long nextMatchingAt;

  /**
   * Joins.
   *
   * @param file is closed with the member, and by the caller if this fails
   * @param program what the profile calls the group
   */
  Member(GroupFile file, String program, Bench alone, RunStart facts, LoadedCode loadedCode, Listener listener,
      Consumer<Throwable> onFailure) throws IOException, ReflectiveOperationException {
    this.file = file;
    this.alone = alone;
    this.listener = listener;
    String name = Roll.nameOf(facts.program(), System.getProperty(Roll.PROPERTY));
    board = new Board(file.map(Board.LENGTH));
    board.foundedMillis.compareAndSet(0, System.currentTimeMillis());
    List<Seat> others = new ArrayList<>();
    for (Seat other : board.seats) {
      if (file.isTaken(other.number)) {
        others.add(other);
      }
    }
    Clocks.check(others);
    seat = board.seats.get(file.takeSeat());
    String label = new Roll(board).enter(name, facts.build(), others);
    seat.occupy(label);
    seat.clockOffset.set(Clocks.offset());
    journal = new GroupJournal(board, program, label, facts, loadedCode, alone.options().output(), alone.journal());
    file.admitOthers();

    clock = new GroupClock(board.clock, seat.number, new JvmMachine());
    GroupSignals signals = new GroupSignals(board.signals, seat.number);
    points = new GroupPoints(board, alone.points(), clock::leads);
    meters = new GroupMeters(board);
    heartbeat = new Heartbeat(board, seat, clock, signals, alone.points(), onFailure);
    alone.options().progress().forEach(spec -> unmatched.add(spec.toString()));
    alone.options().targets().forEach(spec -> unmatched.add(spec.toString()));
    for (LatencySpec latency : alone.options().latency()) {
      Spec end = latency.end();
      unmatched.addAll(List.of(latency.begin().toString(), (end == null ? latency.begin() : end).toString()));
    }
    alone.clock().join(clock);
    listener.setPeers(new Peers(signals));
    heartbeat.start();
  }

  /** Writes the run's start. If the JVM has run alone so far, what it measured comes along. */
  void begin(boolean ranAlone) throws IOException {
    Path output = alone.options().output();
    journal.begin();
    if (ranAlone) {
      journal.carryOver(output);
    }
  }

  /** A new study, with the options of this bench. */
  Study study(Bench own) {
    seat.verdict.set(own.options().untilSettled() ? Seat.UNSETTLED : Seat.INDIFFERENT);
    Bench bench = new Bench(own.run(), own.options(), own.clock(), points, own.weaver(), own.surveyor(), meters, own.ticker(),
        journal.analysis, journal);
    return new LiveStudy(bench, new GroupTurns(board, seat, clock, own.ticker(), this::beforeTurn, this::showMatches));
  }

  private void beforeTurn() {
    new Roll(board).close();
    journal.readOthers();
    points.beginTurn();
  }

  /** Asking the weaver is slow, so it is done ever more seldom, and only while nobody experiments. */
  private void showMatches() {
    long now = alone.ticker().now();
    if (!unmatched.isEmpty() && (now >= nextMatchingAt || WhatifHooks.listener == null)) {
      nextMatchingAt = 2 * now;
      List<String> problems = alone.weaver().problems();
      unmatched.removeIf(
          spec -> problems.stream().noneMatch(problem -> problem.startsWith(spec + NO_MATCH)) && board.matched.put(spec, 1));
    }
  }

  /** Members are often given the same options, so a SPEC need match in only one of them. */
  void record(Entry entry) {
    if (!(entry instanceof Note note && unmatched.stream()
        .anyMatch(spec -> note.text().startsWith(spec + NO_MATCH) && board.matched.get(spec) != 0))) {
      journal.accept(entry);
    }
  }

  @Override
  public void close() throws IOException {
    try (file; journal) {
      heartbeat.stop();
      WhatifHooks.experimenting = null;
      clock.depose(seat.number);
      listener.setPeers(null);
      alone.clock().leave();
      board.changes.increment();
    }
  }
}
