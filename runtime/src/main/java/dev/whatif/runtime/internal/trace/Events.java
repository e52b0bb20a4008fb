package dev.whatif.runtime.internal.trace;

import dev.whatif.runtime.internal.context.RegionNode;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.speedup.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Percentage;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** Writes the events. Load it only once the flight recorder has started. */
final class Events {
  @Name("whatif.Experiment")
  @Label("Experiment")
  @Description("A stretch of an experiment at one speedup. The program runs slower than usual unless that is 0.")
  @Category("whatif")
  @StackTrace(false)
  static final class ExperimentEvent extends Event {
    @Label("Target")
    String target = "";
    @Label("Speedup")
    @Percentage
    double speedup;
    @Label("Real Slowdown")
    @Percentage
    double slowdown;
    @Label("Delay Inserted")
    @Timespan
    long delay;
  }

  @Name("whatif.Progress")
  @Label("Progress")
  @Description("The visits to a progress point in a stretch of time.")
  @Category("whatif")
  @StackTrace(false)
  static final class ProgressEvent extends Event {
    @Label("Point")
    String point = "";
    @Label("Visits")
    long visits;
    @Label("Visits So Far")
    long total;
  }

  @Name("whatif.Region")
  @Label("Region")
  @Description("One pass through a named region.")
  @Category("whatif")
  @StackTrace(false)
  @Threshold("100 us")
  static final class RegionEvent extends Event {
    @Label("Path")
    String path = "";
    @Label("Attributes")
    String attributes = "";
    @Label("Completed")
    boolean completed;
  }

  private Map<Point, ProgressEvent> stretches = Map.of();
  private @Nullable ExperimentEvent experiment;

  Events() {
    FlightRecorder.register(ExperimentEvent.class);
    FlightRecorder.register(ProgressEvent.class);
    FlightRecorder.register(RegionEvent.class);
  }

  static boolean recordsRegions() {
    return new RegionEvent().isEnabled();
  }

  static Object beginRegion() {
    RegionEvent event = new RegionEvent();
    event.begin();
    return event;
  }

  static void endRegion(Object begun, RegionNode region, boolean completed) {
    RegionEvent event = (RegionEvent) begun;
    event.end();
    if (event.shouldCommit()) {
      StringJoiner attributes = new StringJoiner(", ");
      for (Map.Entry<String, String> attribute : region.ownAttributes.entrySet()) {
        attributes.add(String.join("=", attribute.getKey(), attribute.getValue()));
      }
      event.path = String.join("/", region.path);
      event.attributes = attributes.toString();
      event.completed = completed;
      event.commit();
    }
  }

  /** Ends the step under way, and begins the next, if there is one. */
  void experiment(Tracer.@Nullable Step next, Function<Trial, String> targets, long delaySoFar) {
    if (experiment != null) {
      experiment.delay = delaySoFar - experiment.delay;
      experiment.commit();
      experiment = null;
    }
    ExperimentEvent event = new ExperimentEvent();
    if (next != null && event.isEnabled()) {
      event.target = targets.apply(next.trial());
      event.speedup = next.speedup();
      event.slowdown = next.slowdown();
      event.delay = delaySoFar;
      event.begin();
      experiment = event;
    }
  }

  /** Ends each point's stretch, and begins the next. A stretch with no visits leaves no event. */
  void progress(List<Point> points) {
    Map<Point, ProgressEvent> next = new HashMap<>();
    for (Point point : points) {
      long total = point.visits();
      ProgressEvent ended = stretches.get(point);
      if (ended != null && total > ended.total) {
        ended.visits = total - ended.total;
        ended.total = total;
        ended.commit();
      }
      ProgressEvent event = new ProgressEvent();
      event.point = point.name();
      event.total = total;
      event.begin();
      next.put(point, event);
    }
    stretches = next;
  }
}
