package dev.whatif.runtime.internal.group;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.runtime.internal.points.Outlet;
import dev.whatif.runtime.internal.points.Point;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.AtomicBuffer;
import org.jspecify.annotations.Nullable;

/** One member's progress point in shared memory. The leader asks for an edge, and the thread of the next visit answers. */
final class PointRow {
  /** The number of the latest request, which is odd if it opens a window; of the one that a thread took; of the one answered. */
  private static final int ASKED = 0;
  private static final int TAKEN = 8;
  private static final int ANSWERED = 16;
  private static final int EDGE_VISITS = 24;
  private static final int EDGE_LATENCY = 32;
  private static final int EDGE_REAL = 40;
  private static final int EDGE_VIRTUAL = 48;
  private static final int SAMPLED = 56;
  private static final int VISITS = 128;
  private static final int KIND = 136;
  private static final int SAMPLE = 256;
  private static final int NAME = SAMPLE + Reading.MAX_LATENCIES * Long.BYTES;
  /** A name has at most 500 characters of three bytes. */
  static final int LENGTH = NAME + 1536;

  private final AtomicBuffer row;

  PointRow(AtomicBuffer row) {
    this.row = row;
  }

  /** Makes this the row of one of this JVM's points. */
  @SuppressWarnings("EnumOrdinal") // All members run the same version.
  void attach(Point point) {
    row.putLongVolatile(TAKEN, row.getLongVolatile(ASKED));
    row.putInt(KIND, point.kind().ordinal());
    row.putStringUtf8(NAME, point.name());
    showVisits(point.visits());
    point.setOutlet(new Outlet() {
      @Override
      public boolean isAsked() {
        return row.getLongVolatile(ASKED) != row.getLongVolatile(TAKEN);
      }

      @Override
      public void answer(long realTime, long virtualTime) {
        long taken = row.getLongVolatile(TAKEN);
        long asked = row.getLongVolatile(ASKED);
        if (asked != taken && row.compareAndSetLong(TAKEN, taken, asked)) {
          write(point, asked, point.edgeAt(realTime, virtualTime));
        }
      }
    });
  }

  private void write(Point point, long request, Point.Edge edge) {
    row.putLong(EDGE_VISITS, edge.visits());
    row.putLong(EDGE_LATENCY, edge.latencyNanos());
    row.putLong(EDGE_REAL, edge.realTime());
    row.putLong(EDGE_VIRTUAL, edge.virtualTime());
    boolean opening = (request & 1) != 0;
    point.sampleSpans(opening);
    List<Long> spans = point.sampledSpans();
    for (int i = 0; i < spans.size(); i++) {
      row.putLong(SAMPLE + i * Long.BYTES, spans.get(i));
    }
    row.putInt(SAMPLED, spans.size());
    row.putLongRelease(ANSWERED, request);
  }

  void showVisits(long visits) {
    row.putLongRelease(VISITS, visits);
  }

  String name() {
    return row.getStringUtf8(NAME);
  }

  @SuppressWarnings("EnumOrdinal")
  PointKind kind() {
    return PointKind.values()[row.getInt(KIND)];
  }

  /** The visits up to the member's last heartbeat. */
  long visits() {
    return row.getLongVolatile(VISITS);
  }

  /** Returns the request's number. */
  long ask(boolean opening) {
    long request = (row.getLongVolatile(ASKED) | 1) + (opening ? 2 : 1);
    row.putLongVolatile(ASKED, request);
    return request;
  }

  Point.@Nullable Edge answerTo(long request) {
    return row.getLongVolatile(ANSWERED) != request ? null
        : new Point.Edge(row.getLong(EDGE_VISITS), row.getLong(EDGE_LATENCY), row.getLong(EDGE_REAL), row.getLong(EDGE_VIRTUAL));
  }

  /** A sample of the spans in the window that the last answer closed. */
  List<Long> sampledSpans() {
    List<Long> spans = new ArrayList<>();
    for (int i = 0; i < row.getInt(SAMPLED); i++) {
      spans.add(row.getLong(SAMPLE + i * Long.BYTES));
    }
    return spans;
  }
}
