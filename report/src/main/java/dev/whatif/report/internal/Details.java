package dev.whatif.report.internal;

import dev.whatif.analysis.Point;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What reports show of one build beside the estimator's result. Its size grows with the targets, not the experiments. */
public final class Details {
  private static final double NOTABLE_PAUSE = 0.02;

  private final Map<Target, Use> uses = new HashMap<>();
  private final Map<PointId, Pace> paces = new HashMap<>();
  private final Set<String> unfinishedRuns = new HashSet<>();
  private final Timeline timeline = new Timeline();
  private @Nullable RunStart first;
  private double surveyNanos;
  private double sampledNanos;
  private long experiments;
  private long disturbed;

  /** A progress point. */
  public record PointId(String name, PointKind kind) {
    public static PointId of(Point point) {
      return new PointId(point.name(), point.kind());
    }
  }

  /**
   * The unchanged program at one point.
   *
   * @param cost time per visit, latency or run time
   * @param period the time from one visit to the next
   */
  public record Pace(Mean cost, Mean period) {}

  /** Shares of the sampled time, on and off the CPU. The rest is out of scope. */
  public record Coverage(double tried, double untried) {}

  /** The time that one target takes. */
  private static final class Use {
    final Map<Target, Long> callers = new HashMap<>();
    final Map<PointId, Mean> probed = new HashMap<>();
    double sampledNanos;
    boolean tried;
  }

  public void add(Entry entry) {
    if (entry instanceof Experiment experiment) {
      addExperiment(experiment);
    } else if (entry instanceof Survey survey) {
      addSurvey(survey);
    } else if (entry instanceof RunStart start) {
      first = first == null ? start : first;
      unfinishedRuns.add(start.run());
    } else if (entry instanceof RunEnd) {
      unfinishedRuns.remove(entry.run());
    }
  }

  private void addExperiment(Experiment experiment) {
    Use use = experiment.target() == null ? new Use() : use(experiment.target());
    use.tried = true;
    long nanos = 0;
    boolean paused = false;
    for (Window window : experiment.windows()) {
      nanos += window.nanos();
      boolean pausedNow = window.gcNanos() + window.stallNanos() > NOTABLE_PAUSE * window.nanos();
      paused |= pausedNow;
      if (window.isBaseline()) {
        for (Reading reading : window.readings()) {
          addBaseline(use, window, reading);
        }
      }
    }
    experiments++;
    disturbed += paused ? 1 : 0;
    timeline.add(new Timeline.Mark(experiment.run(), experiment.atNanos(), nanos, experiment.target(), paused));
  }

  private void addBaseline(Use use, Window window, Reading reading) {
    PointId point = new PointId(reading.point(), reading.kind());
    double count = (double) reading.count();
    double nanos = (double) reading.nanos();
    Pace pace = paces.computeIfAbsent(point, key -> new Pace(new Mean(), new Mean()));
    pace.cost.add(reading.kind() == PointKind.LATENCY ? (double) reading.latencyNanos() : nanos, count);
    pace.period.add(nanos, count);
    if (window.nanos() > 0) {
      use.probed.computeIfAbsent(point, key -> new Mean()).add((double) window.targetNanos() * nanos / window.nanos(), count);
    }
  }

  private void addSurvey(Survey survey) {
    surveyNanos += (double) survey.nanos();
    sampledNanos += (double) survey.cpuNanos();
    for (Survey.Share share : survey.shares()) {
      sampledNanos += (double) share.waitNanos();
      Use use = use(share.target());
      use.sampledNanos += (double) share.cpuNanos() + (double) share.waitNanos();
      share.callers().forEach(caller -> caller.calls().stream().limit(1)
          .forEach(line -> use.callers.merge(line, caller.nanos(), Long::sum)));
    }
  }

  private Use use(Target target) {
    return uses.computeIfAbsent(target, key -> new Use());
  }

  /** Whether this run's machine or JDK is not the first run's. */
  public boolean isOnOtherMachine(RunStart run) {
    return first != null && (first.cores() != run.cores() || !first.jdk().equals(run.jdk()));
  }

  /** Null if nothing was sampled. */
  public @Nullable Coverage coverage() {
    double tried = 0;
    double untried = 0;
    for (Map.Entry<Target, Use> each : uses.entrySet()) {
      Use method = uses.get(new Target(each.getKey().className(), each.getKey().method(), 0));
      if (each.getValue().tried || (method != null && method.tried)) {
        tried += each.getValue().sampledNanos;
      } else {
        untried += each.getValue().sampledNanos;
      }
    }
    double all = Math.max(sampledNanos, tried + untried);
    return all > 0 ? new Coverage(tried / all, untried / all) : null;
  }

  /** The share of the target's sampled time that each calling line led to. A method has the callers of its lines. */
  public Map<Target, Double> callersOf(Target target) {
    Use own = uses.get(target);
    List<Use> parts = own != null && (own.sampledNanos > 0 || target.isLine()) ? List.of(own) : linesOf(target);
    double nanos = Math.max(1, parts.stream().mapToDouble(part -> part.sampledNanos).sum());
    Map<Target, Double> shares = new HashMap<>();
    parts.forEach(part -> part.callers.forEach((caller, led) -> shares.merge(caller, led / nanos, Double::sum)));
    return shares;
  }

  private List<Use> linesOf(Target method) {
    return uses.entrySet().stream()
        .filter(each -> each.getKey().method().equals(method.method()) && each.getKey().className().equals(method.className()))
        .map(Map.Entry::getValue).toList();
  }

  /** Every target that was sampled or tried. */
  public Set<Target> targets() {
    return uses.keySet();
  }

  public @Nullable Pace paceOf(PointId point) {
    return paces.get(point);
  }

  /** The target's own time per unit of progress as its probe measured it, or null if it had none. */
  public @Nullable Mean probed(Target target, PointId point) {
    Use use = uses.get(target);
    Mean mean = use == null ? null : use.probed.get(point);
    return mean == null || mean.value() <= 0 ? null : mean;
  }

  /** The target's own time per unit of progress as the surveys sampled it, or NaN if there were none. */
  public double sampled(Target target, PointId point) {
    Pace pace = paces.get(point);
    return pace == null || surveyNanos <= 0 ? Double.NaN : sampledNanos(target) / surveyNanos * pace.period.value();
  }

  public double sampledNanos(Target target) {
    Use use = uses.get(target);
    return use == null ? 0 : use.sampledNanos;
  }

  public Timeline timeline() {
    return timeline;
  }

  public long experiments() {
    return experiments;
  }

  /** The share of the experiments in which the collector or the machine stopped the program. */
  public double disturbedShare() {
    return (double) disturbed / Math.max(1, experiments);
  }

  public int unfinishedRuns() {
    return unfinishedRuns.size();
  }
}
