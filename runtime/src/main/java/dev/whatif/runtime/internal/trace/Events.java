package dev.whatif.runtime.internal.trace;

import dev.whatif.runtime.internal.points.Point;
import dev.whatif.speedup.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Percentage;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** Writes the events. One thread at a time may call each method. Load it only once the flight recorder has started. */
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

  private Map<Point, ProgressEvent> stretches = Map.of();
  private @Nullable ExperimentEvent experiment;

  Events() {
    FlightRecorder.register(ExperimentEvent.class);
    FlightRecorder.register(ProgressEvent.class);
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
