package dev.whatif.report.internal;

import dev.whatif.analysis.Hotspot;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reports show of one build beside the estimator's result. Its size grows with the targets, not the experiments. */
public final class Details {
  private static final double NOTABLE_PAUSE = 0.02;

  private final Sampled sampled = new Sampled();
  /** For each target that was tried, its own time per unit of progress. */
  private final Map<Target, Map<PointId, Mean>> probed = new HashMap<>();
  private final Set<Target> triedCode = new HashSet<>();
  private final Map<PointId, Pace> paces = new HashMap<>();
  private final Set<String> unfinishedRuns = new HashSet<>();
  private final Timeline timeline = new Timeline();
  private @Nullable RunStart first;
  /** Each member of a group surveys only its own code. */
  private final Map<String, Double> surveyNanos = new HashMap<>();
  private final Map<String, String> processOfRun = new HashMap<>();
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

  public void add(Entry entry) {
    if (entry instanceof Experiment experiment) {
      addExperiment(experiment);
    } else if (entry instanceof Survey survey) {
      survey.shares().stream().findAny().ifPresent(share -> processOfRun.put(survey.run(), share.target().process()));
      surveyNanos.merge(processOfRun.getOrDefault(survey.run(), ""), (double) survey.nanos(), Double::sum);
      sampled.add(survey);
    } else if (entry instanceof RunStart start) {
      first = first == null ? start : first;
      unfinishedRuns.add(start.run());
    } else if (entry instanceof RunEnd) {
      unfinishedRuns.remove(entry.run());
    }
  }

  private void addExperiment(Experiment experiment) {
    Target target = experiment.target();
    Map<PointId, Mean> use = target == null ? new HashMap<>() : probed.computeIfAbsent(target, key -> new HashMap<>());
    if (target != null) {
      triedCode.add(target.plain());
    }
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

  private void addBaseline(Map<PointId, Mean> use, Window window, Reading reading) {
    PointId point = new PointId(reading.point(), reading.kind());
    double count = (double) reading.count();
    double nanos = (double) reading.nanos();
    Pace pace = paces.computeIfAbsent(point, key -> new Pace(new Mean(), new Mean()));
    pace.cost.add(reading.kind() == PointKind.LATENCY ? (double) reading.latencyNanos() : nanos, count);
    pace.period.add(nanos, count);
    if (window.nanos() > 0) {
      use.computeIfAbsent(point, key -> new Mean()).add((double) window.targetNanos() * nanos / window.nanos(), count);
    }
  }

  /** Whether this run's machine or JDK is not the first run's. */
  public boolean isOnOtherMachine(RunStart run) {
    return first != null && (first.cores() != run.cores() || !first.jdk().equals(run.jdk()));
  }

  /** The keys of the user's facts in which this run differs from the first. */
  public List<String> otherFacts(RunStart run) {
    Map<String, String> usual = first == null ? run.facts() : first.facts();
    return Stream.concat(usual.keySet().stream(), run.facts().keySet().stream()).distinct().sorted()
        .filter(key -> !Objects.equals(usual.get(key), run.facts().get(key))).toList();
  }

  public Sampled sampled() {
    return sampled;
  }

  /** Null if nothing was sampled or nothing tried. */
  public @Nullable Coverage coverage() {
    double inScope = sampled.code().stream().mapToDouble(sampled::nanos).sum();
    // Regions overlap, so only the largest is sure to be covered.
    double tried = Math.max(sampled.code().stream().filter(this::wasTried).mapToDouble(sampled::nanos).sum(),
        probed.keySet().stream().mapToDouble(sampled::nanos).max().orElse(0));
    double all = Math.max(sampled.allNanos(), Math.max(inScope, tried));
    return all > 0 && experiments > 0 ? new Coverage(tried / all, Math.max(0, inScope - tried) / all) : null;
  }

  /** The sampled lines or methods that no experiment reached, largest first. A region around one does not count. */
  public List<Hotspot> unreached() {
    return sampled.hotspots(sampled.code().stream().filter(target -> !wasTried(target)));
  }

  private boolean wasTried(Target code) {
    return triedCode.contains(code) || triedCode.contains(code.wholeMethod());
  }

  /** Every target that was tried, and all sampled code. */
  public Set<Target> targets() {
    Set<Target> all = new HashSet<>(sampled.code());
    all.addAll(probed.keySet());
    return all;
  }

  public @Nullable Pace paceOf(PointId point) {
    return paces.get(point);
  }

  /** The target's own time per unit of progress as its probe measured it, or null if it had none. */
  public @Nullable Mean probed(Target target, PointId point) {
    Mean mean = probed.getOrDefault(target, Map.of()).get(point);
    return mean == null || mean.value() <= 0 ? null : mean;
  }

  /** The target's own time per unit of progress as the surveys sampled it, or NaN if there were none. */
  public double sampled(Target target, PointId point) {
    Pace pace = paces.get(point);
    double nanos = surveyNanos.getOrDefault(target.process(), 0.0);
    return pace == null || nanos <= 0 ? Double.NaN : sampledNanos(target) / nanos * pace.period.value();
  }

  public double sampledNanos(Target target) {
    return sampled.nanos(target);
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
