package dev.whatif.runtime.internal.experiment;

import dev.whatif.analysis.Planner;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.weave.Probe;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses which targets carry probes, and keeps the planner's list in step. */
final class Candidates {
  private static final int MAX_PROBES = 40;
  private static final int MIN_PROBES = 8;
  /** New probes make the JIT start over, so only a target this large is worth a batch of its own. */
  private static final double WORTH_A_BATCH = 0.03;
  /** In a program with many hot lines, that takes seconds. */
  private static final double WORTH_A_LARGE_BATCH = 0.1;
  private static final int MAX_NAMES_IN_NOTE = 5;

  private final Bench bench;
  private final Planner planner;
  private final Shares shares = new Shares();
  private final Map<Target, Candidate> known = new HashMap<>();
  private final Map<Target, Candidate> offered = new LinkedHashMap<>();
  private Map<Target, Set<Target>> probed = Map.of();
  private int limit = MAX_PROBES;

  Candidates(Bench bench, Planner planner) {
    this.bench = bench;
    this.planner = planner;
  }

  void add(Survey survey) {
    shares.add(survey);
    bench.weaver().forgetUnloadedClasses();
  }

  /** Whether the surveys have found something important that the probes lack. */
  boolean needNewProbes() {
    return !missing().isEmpty();
  }

  /** Adds what is missing. Other probes stay, since taking one off would cost the program its compiled code too. */
  void placeProbes() {
    Map<Target, Set<Target>> next = new HashMap<>(probed);
    next.putAll(missing());
    place(next);
  }

  private void place(Map<Target, Set<Target>> next) {
    probed = next;
    bench.weaver().probe(probed);
  }

  private Map<Target, Set<Target>> missing() {
    double worthABatch = shares.worthABatch(probed.size() > MIN_PROBES ? WORTH_A_LARGE_BATCH : WORTH_A_BATCH, limit);
    Map<Target, Set<Target>> missing = wanted();
    missing.entrySet().removeIf(wanted -> {
      Set<Target> callbacks = probed.getOrDefault(wanted.getKey(), isNamedRun() ? Set.of() : null);
      return (callbacks != null && callbacks.containsAll(wanted.getValue()))
          || (!probed.isEmpty() && shares.of(wanted.getKey()) < worthABatch);
    });
    return missing;
  }

  /** Takes the smaller half of the probes off. Returns false if there are too few for that to help. */
  boolean backOff() {
    if (isNamedRun() || probed.size() <= MIN_PROBES) {
      return false;
    }
    limit = Math.max(MIN_PROBES, probed.size() / 2);
    place(wanted());
    return true;
  }

  /** Offers the planner every target that can be tried now. */
  void refresh() {
    Map<Target, Candidate> before = new HashMap<>(offered);
    offered.clear();
    long now = bench.ticker().now();
    List<Probe> probes = new ArrayList<>(bench.weaver().probes());
    probes.sort((one, other) -> Double.compare(shares.of(other.target()), shares.of(one.target())));
    for (Probe probe : probes) {
      Target target = probe.target();
      if (probe.named() || probed.containsKey(target)) {
        Candidate candidate = known.computeIfAbsent(target, unseen -> new Candidate(probe));
        if (now >= candidate.retryAt) {
          offered.put(target, candidate);
          before.remove(target);
          planner.offer(target, shares.of(target));
        }
      }
    }
    before.keySet().forEach(planner::withdraw);
  }

  /**
   * What one visit costs by the surveys; NaN while there is too little to go on. The rate is taken with the probe on, so the
   * target keeps its share although the probe slows the program.
   */
  double sampledVisitNanos(Candidate candidate) {
    return shares.cpuShareOf(candidate.probe.target()) / candidate.visitRate();
  }

  boolean isSmall(Candidate candidate) {
    return shares.of(candidate.probe.target()) < Planner.SMALL_SHARE;
  }

  /** The share of the run that waiting for this target's probe is worth. */
  double worthOf(Candidate candidate) {
    return candidate.probe.named() ? 1 : Math.max(Shares.MIN_SHARE, shares.of(candidate.probe.target()));
  }

  /** The targets on offer, largest first. */
  Collection<Candidate> offered() {
    return offered.values();
  }

  @Nullable Candidate of(Target target) {
    return offered.get(target);
  }

  /** Sentences for the report on targets that no experiment could reach. */
  List<String> problems() {
    if (shares.hasSurveys() && shares.largest(1).isEmpty() && !isNamedRun()) {
      return List.of(Problems.emptyScope(bench));
    }
    List<String> missed = known.values().stream()
        .filter(candidate -> !candidate.reached && candidate.misses > 0)
        .filter(candidate -> candidate.probe.named() || shares.of(candidate.probe.target()) >= WORTH_A_BATCH)
        .map(candidate -> candidate.probe.target().toString())
        .sorted().limit(MAX_NAMES_IN_NOTE).toList();
    if (missed.isEmpty()) {
      return List.of();
    }
    return List.of("Not tried, since the probe never fired: " + String.join(", ", missed) + (isNamedRun()
        ? ". That code did not run while the experiments did, or only in a call that began before the probe went in."
        : ". That code no longer ran, or it runs in a call that began before the probe went in; --target reaches that"
            + " if it is given when the program starts."));
  }

  private boolean isNamedRun() {
    return !bench.options().targets().isEmpty();
  }

  private Map<Target, Set<Target>> wanted() {
    List<Target> targets = isNamedRun()
        ? bench.weaver().probes().stream().filter(Probe::named).map(Probe::target).toList()
        : shares.worthProbing(MIN_PROBES, limit);
    Set<Target> permanent = new HashSet<>();
    Set<String> withLastingLoops = new HashSet<>();
    for (Probe probe : bench.weaver().probes()) {
      if (probe.permanent()) {
        permanent.add(probe.target());
        withLastingLoops.add(probe.target().className());
      }
    }
    Map<Target, Set<Target>> wanted = new HashMap<>();
    for (Target target : targets) {
      // Transforming a class again leaves its running loops interpreted, which a small target is not worth.
      if (permanent.contains(target) || !withLastingLoops.contains(target.className()) || shares.of(target) >= WORTH_A_BATCH
          || !target.isPlain()) {
        // A named target may have no samples of its own, and so no share that lists its callbacks.
        wanted.put(target, target.inclusive() ? Set.of() : bench.surveyor().tally().callbacksOf(target.plain()));
      }
    }
    return wanted;
  }
}
