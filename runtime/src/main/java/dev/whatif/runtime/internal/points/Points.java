package dev.whatif.runtime.internal.points;

import dev.whatif.profile.Limits;
import dev.whatif.profile.PointKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run's progress points, by id and by name. */
public class Points {
  public static final int FIRST_GUESS = 1 << 14;
  private static final int MAX_NAME_LENGTH = 500;
  /** Each id's kind and name. One list for the JVM, since a running frame keeps the hooks of an earlier session. */
  private static final List<String> IDS = new ArrayList<>();

  private final Map<String, Point> throughput = new ConcurrentHashMap<>();
  private final Map<String, Point> latency = new ConcurrentHashMap<>();
  @SuppressWarnings("VolatileArray") // Replaced, never changed.
  private volatile Point[] marked = {};
  @SuppressWarnings("VolatileArray")
  private volatile @Nullable Point[] byId = {};
  private volatile boolean refused;
  /** Points that whatif itself is trying out. Their ids follow all others. */
  private volatile List<Point> guesses = List.of();
  private volatile @Nullable Point adopted;

  /** The id of this point, which is added if it is new; negative past the limits. */
  public int idOf(String name, PointKind kind) {
    Point point = kind == PointKind.LATENCY ? latency(name) : throughput(name);
    if (point == null) {
      return -1;
    }
    String key = kind.name().concat(name);
    synchronized (IDS) {
      if (!IDS.contains(key)) {
        IDS.add(key);
      }
      int id = IDS.indexOf(key);
      @Nullable Point[] longer = Arrays.copyOf(byId, IDS.size());
      longer[id] = point;
      byId = longer;
      return id;
    }
  }

  public @Nullable Point get(int id) {
    @Nullable Point[] points = byId;
    return id >= 0 && id < points.length ? points[id] : guess(id - FIRST_GUESS);
  }

  private @Nullable Point guess(int index) {
    List<Point> points = guesses;
    return index >= 0 && index < points.size() ? points.get(index) : null;
  }

  /** Replaces the guesses, whose ids count from {@link #FIRST_GUESS}. Experiments see none of them until one is adopted. */
  public List<Point> guess(List<String> names) {
    adopted = null;
    guesses = names.stream().map(name -> new Point(name, PointKind.THROUGHPUT)).toList();
    return guesses;
  }

  public void adopt(Point guess) {
    adopted = guess;
  }

  public @Nullable Point throughput(@Nullable String name) {
    return named(throughput, name, PointKind.THROUGHPUT);
  }

  public @Nullable Point latency(@Nullable String name) {
    return named(latency, name, PointKind.LATENCY);
  }

  /** The points that experiments measure. */
  public List<Point> all() {
    Point guess = adopted;
    return guess == null ? marked() : Stream.concat(marked().stream(), Stream.of(guess)).toList();
  }

  /** The points that the options name or the code marks. */
  public List<Point> marked() {
    return Arrays.asList(marked);
  }

  /** Whether the program has reached any of the {@link #marked} points. */
  public boolean anyVisited() {
    for (Point point : marked) {
      if (point.visits() > 0) {
        return true;
      }
    }
    return false;
  }

  /** A sentence for the report if any point was past the limits. */
  public List<String> problems() {
    return refused
        ? List.of("Some progress points were not counted: a run keeps the first " + Limits.MAX_POINTS + " names, of at most "
            + MAX_NAME_LENGTH + " characters each. Use constant names.")
        : List.of();
  }

  private @Nullable Point named(Map<String, Point> points, @Nullable String name, PointKind kind) {
    if (name == null) {
      return null;
    }
    Point point = points.get(name);
    if (point != null) {
      return point;
    }
    if (name.length() > MAX_NAME_LENGTH || marked.length == Limits.MAX_POINTS) {
      refused = true;
      return null;
    }
    return add(points, name, kind);
  }

  private synchronized @Nullable Point add(Map<String, Point> points, String name, PointKind kind) {
    if (!points.containsKey(name) && marked.length < Limits.MAX_POINTS) {
      Point point = new Point(name, kind);
      Point[] longer = Arrays.copyOf(marked, marked.length + 1);
      longer[marked.length] = point;
      marked = longer;
      points.put(name, point);
    }
    return points.get(name);
  }
}
