package dev.whatif.runtime.internal.group;

import dev.whatif.profile.Limits;
import dev.whatif.profile.PointKind;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.speedup.GroupClock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Every member's progress points, for the thread that experiments. */
final class GroupPoints extends Points {
  private final Board board;
  private final Points own;
  private final BooleanSupplier leading;
  private final Map<String, GroupPoint> points = new LinkedHashMap<>();
  private final long[] holders = new long[GroupClock.SEATS];
  private final int[] rowsRead = new int[GroupClock.SEATS];
  private boolean refused;

  GroupPoints(Board board, Points own, BooleanSupplier leading) {
    this.board = board;
    this.own = own;
    this.leading = leading;
  }

  @Override
  public List<Point> all() {
    for (Seat seat : board.seats) {
      long holder = seat.holder.get();
      if (holders[seat.number] != holder) {
        holders[seat.number] = holder;
        rowsRead[seat.number] = 0;
      }
      while (rowsRead[seat.number] < seat.points.get()) {
        add(seat, seat.row(rowsRead[seat.number]++));
      }
    }
    return List.copyOf(points.values());
  }

  private void add(Seat seat, PointRow row) {
    String key = row.kind() + row.name();
    if (points.size() < Limits.MAX_POINTS || points.containsKey(key)) {
      points.computeIfAbsent(key, first -> create(row.name(), row.kind())).add(seat, holders[seat.number], row);
    } else {
      refused = true;
    }
  }

  private GroupPoint create(String name, PointKind kind) {
    GroupPoint point = new GroupPoint(name, kind, leading);
    point.explainWith(() -> point.visits() > 0 ? null : own.marked().stream()
        .filter(here -> here.kind() == kind && here.name().equals(name)).findAny().map(Point::explanation).orElse(null));
    return point;
  }

  void beginTurn() {
    points.values().forEach(GroupPoint::beginTurn);
  }

  @Override
  public List<String> problems() {
    List<String> problems = new ArrayList<>(own.problems());
    if (refused) {
      problems.add("Some progress points were not counted: a group keeps the first " + Limits.MAX_POINTS + " names.");
    }
    if (points.isEmpty()) {
      problems.add("In a group of JVMs, whatif does not choose a progress point by itself.");
    }
    return problems;
  }
}
