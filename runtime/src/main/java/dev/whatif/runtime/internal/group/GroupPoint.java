package dev.whatif.runtime.internal.group;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.runtime.internal.points.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The points of one name in all members, as one. Each member's part runs from one of its visits to another, and rates add up. */
final class GroupPoint extends Point {
  /** A member with a smaller share of the visits than this, of the busiest one's, would only hold windows open. */
  private static final double NOTABLE = 0.05;
  private static final Edge ORIGIN = new Edge(0, 0, 0, 0);

  private static final class Part {
    final Seat seat;
    final long holder;
    final PointRow row;
    long visits;
    /** The visits at the last two turns. */
    long atLastTurn;
    long atTurnBefore;
    long request;
    @Nullable Edge opened;

    Part(Seat seat, long holder, PointRow row) {
      this.seat = seat;
      this.holder = holder;
      this.row = row;
    }
  }

  private final List<Part> parts = new ArrayList<>();
  private final BooleanSupplier leading;
  private final Random random = new Random(0);
  private List<Part> measured = List.of();
  private List<Long> spans = List.of();
  private boolean opening;
  private long total;

  GroupPoint(String name, PointKind kind, BooleanSupplier leading) {
    super(name, kind);
    this.leading = leading;
  }

  void add(Seat seat, long holder, PointRow row) {
    parts.add(new Part(seat, holder, row));
  }

  /** Never falls, also when a member goes. */
  @Override
  public long visits() {
    parts.removeIf(part -> part.seat.holder.get() != part.holder);
    for (Part part : parts) {
      long more = Math.max(0, part.row.visits() - part.visits);
      part.visits += more;
      total += more;
    }
    return total;
  }

  /** Chooses the members to ask. They stay the same for an experiment, so that its windows can be compared. */
  void beginTurn() {
    visits();
    long now = System.nanoTime();
    List<Part> live = parts.stream().filter(part -> part.visits > 0 && part.seat.isAwake(now)).toList();
    long most = live.stream().mapToLong(part -> part.visits - part.atTurnBefore).max().orElse(0);
    measured = live.stream().filter(part -> part.visits - part.atTurnBefore >= NOTABLE * most).toList();
    for (Part part : parts) {
      part.atTurnBefore = part.atLastTurn;
      part.atLastTurn = part.visits;
    }
  }

  @Override
  public void requestEdge(boolean opens) {
    opening = opens;
    if (!leading.getAsBoolean()) {
      // The rows are the new leader's now.
      measured = List.of();
    }
    for (Part part : measured) {
      part.opened = opens ? null : part.row.answerTo(part.request);
      part.request = part.row.ask(opens);
    }
  }

  /** Counts from {@link #ORIGIN}. With nobody to ask, the window is empty at once. */
  @Override
  public @Nullable Edge edge() {
    if (measured.stream().anyMatch(part -> part.row.answerTo(part.request) == null)) {
      return null;
    }
    return opening || measured.isEmpty() ? ORIGIN : closingEdge();
  }

  private Edge closingEdge() {
    double visits = 0;
    double realRate = 0;
    double virtualRate = 0;
    double latencyRate = 0;
    List<Edge> lengths = new ArrayList<>();
    for (Part part : measured) {
      Edge first = part.opened;
      Edge last = part.row.answerTo(part.request);
      if (first == null || last == null || last.visits() <= first.visits() || last.virtualTime() <= first.virtualTime()) {
        return ORIGIN;
      }
      Edge length = new Edge(last.visits() - first.visits(), last.latencyNanos() - first.latencyNanos(),
          Math.max(1, last.realTime() - first.realTime()), last.virtualTime() - first.virtualTime());
      lengths.add(length);
      visits += (double) length.visits();
      realRate += length.visits() / (double) length.realTime();
      virtualRate += length.visits() / (double) length.virtualTime();
      latencyRate += length.latencyNanos() / (double) length.virtualTime();
    }
    mergeSpans(lengths, Math.min(1, Reading.MAX_LATENCIES / visits));
    double virtual = visits / virtualRate;
    return new Edge((long) visits, Math.round(latencyRate * virtual), Math.round(visits / realRate), Math.round(virtual));
  }

  /** Takes the same share of each member's spans. */
  private void mergeSpans(List<Edge> lengths, double share) {
    spans = new ArrayList<>();
    for (int i = 0; i < measured.size(); i++) {
      List<Long> own = measured.get(i).row.sampledSpans();
      Collections.shuffle(own, random);
      spans.addAll(own.subList(0, (int) Math.min(own.size(), share * lengths.get(i).visits())));
    }
  }

  @Override
  public List<Long> sampledSpans() {
    return spans;
  }
}
