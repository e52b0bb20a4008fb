package dev.whatif.runtime.internal.experiment;

import dev.whatif.analysis.Plan;
import dev.whatif.analysis.Planner;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.speedup.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Studies a program that makes steady progress: warm-up, survey, probes, then one experiment after another. */
public final class LiveStudy implements Study {
  private static final long POLL_NANOS = 10 * Ticker.MILLISECOND;
  private static final long MARK_NANOS = 80 * Ticker.MILLISECOND;
  private static final long SURVEY_NANOS = 200 * Ticker.MILLISECOND;
  /** The pause between two surveys, and between two batches of probes, as a share of the run so far. */
  private static final double SURVEY_PAUSE = 0.1;
  private static final double BATCH_PAUSE = 0.5;
  private static final long MAX_SURVEY_PAUSE_NANOS = 4 * Ticker.SECOND;
  private static final double TOLERATED_PROBE_LOSS = 0.15;
  private static final long FIRST_WATCH_NANOS = 20 * Ticker.MILLISECOND;
  private static final int MAX_WATCH_DOUBLINGS = 7;
  private static final int MAX_PLACEBO_STRETCH = 6;
  private static final int VERIFIED_TARGETS = 4;
  /** A slowdown's effect is a small difference, and a queue takes time to show it. */
  private static final double SLOWDOWN_STRETCH = 3;

  private final Bench bench;
  private final Turns turns;
  private final Ticker ticker;
  private final Traffic traffic;
  private final LoadGauge gauge;
  private final Windows windows;
  private final Planner planner;
  private final Candidates candidates;
  private final Random random;
  private final List<String> problems = new ArrayList<>();

  private Budget budget;
  private boolean warm;
  private double rateWithoutProbes;
  private long nextSurveyAt;
  private long nextBatchAt;
  private int placeboStretch;

  public LiveStudy(Bench bench) {
    this(bench, Turns.ALONE);
  }

  public LiveStudy(Bench bench, Turns turns) {
    this.bench = bench;
    this.turns = turns;
    ticker = bench.ticker();
    budget = newBudget();
    traffic = new Traffic(bench.points(), ticker);
    gauge = new LoadGauge(bench);
    windows = new Windows(bench, traffic, gauge);
    planner = new Planner(bench.analysis(), bench.options().speedups(), bench.options().seed()).withRealSlowdowns();
    candidates = new Candidates(bench, planner);
    random = new Random(bench.options().seed());
  }

  @Override
  public void conduct() throws Ticker.Stopped {
    turns.holdOthers();
    awaitTraffic();
    if (warm) {
      // After a pause the study goes on where it was, but the pause has saved nothing up.
      budget = newBudget();
    } else {
      bench.weaver().hookLoadedClasses();
      rateWithoutProbes = warmUp(true);
      warm = true;
    }
    while (!(bench.options().untilSettled() && turns.allSettled(bench.analysis().result().settled()))) {
      awaitTraffic();
      surveyNowAndThen();
      if (ticker.now() >= nextBatchAt && candidates.needNewProbes()) {
        placeProbes();
      }
      candidates.refresh();
      if (!turns.await(candidates.offered().size(), this::unsettled)) {
        continue;
      }
      if (candidates.offered().isEmpty()) {
        bench.disarm();
        ticker.sleep(MARK_NANOS);
      } else if (bench.options().verify()) {
        verifyOne();
      } else {
        experiment(planner.next());
      }
    }
  }

  private Budget newBudget() {
    return new Budget(bench.options().maxSlowdown().orElse(Double.POSITIVE_INFINITY), ticker.now());
  }

  private long unsettled() {
    return candidates.offered().stream().filter(candidate -> !planner.isSettled(candidate.probe.target())).count();
  }

  @Override
  public List<String> conclude() {
    boolean othersExperimented = turns.withdraw();
    endSurvey();
    problems.addAll(Problems.ofPoints(bench));
    problems.addAll(candidates.problems());
    if (gauge.wasOutcompeted()) {
      problems.add("Other processes kept the program waiting for the cores. The gains are those on so busy a machine.");
    }
    if (bench.analysis().result().experiments() == 0 && !othersExperimented && problems.isEmpty() && traffic.look() > 0) {
      problems.add(String.format(Locale.ROOT, "The run was too short: it ended after %.1f s and %d visits to its progress points,"
          + " before warm-up and one experiment were over. Run it for longer, or time a batch job with --runs.",
          ticker.now() / (double) Ticker.SECOND, traffic.look()));
    }
    return problems;
  }

  private void awaitTraffic() throws Ticker.Stopped {
    traffic.look();
    long since = ticker.now();
    while (traffic.gap() == 0) {
      bench.disarm();
      ticker.sleep(Math.min(MARK_NANOS, POLL_NANOS + (ticker.now() - since) / 10));
      traffic.look();
    }
  }

  /** Waits until the rate is level, and returns it. The first survey is the end of the first warm-up. */
  private double warmUp(boolean survey) throws Ticker.Stopped {
    awaitTraffic();
    WarmUp warmUp = new WarmUp(rateWithoutProbes);
    gauge.beginStretch();
    Survey earlier = null;
    while (true) {
      if (survey) {
        if (bench.surveyor().nanos() > 2 * SURVEY_NANOS) {
          earlier = bench.surveyor().stop();
        }
        bench.surveyor().start();
      }
      warmUp.add(new WarmUp.Mark(ticker.now(), traffic.look(), bench.meters().jitNanos()));
      if (warmUp.isOver()) {
        break;
      }
      bench.surveyor().watch(ticker, Math.max(MARK_NANOS, traffic.gap()));
    }
    gauge.endStretch();
    if (earlier != null) {
      record(earlier);
    }
    if (survey) {
      record(bench.surveyor().stop());
    }
    return warmUp.rate();
  }

  /** Programs change phase, so surveys go on. An armed probe would take samples from its target, so none is. */
  private void surveyNowAndThen() throws Ticker.Stopped {
    if (ticker.now() >= nextSurveyAt || turns.isSurveyCalled()) {
      if (nextSurveyAt > 0) {
        turns.callSurvey();
        bench.disarm();
        bench.surveyor().start();
        bench.surveyor().watch(ticker, SURVEY_NANOS);
        endSurvey();
        keepToBudget((long) (Budget.OVERHEAD * SURVEY_NANOS));
      }
      long pause = Math.min(MAX_SURVEY_PAUSE_NANOS, 4 * SURVEY_NANOS + (long) (SURVEY_PAUSE * ticker.now()));
      nextSurveyAt = ticker.now() + (long) ((0.5 + random.nextDouble()) * pause);
    }
  }

  private void endSurvey() {
    if (bench.surveyor().isSurveying()) {
      record(bench.surveyor().stop());
    }
  }

  private void record(Survey survey) {
    candidates.add(survey);
    bench.journal().accept(survey);
  }

  private void placeProbes() throws Ticker.Stopped {
    turns.holdOthers();
    bench.disarm();
    boolean first = nextBatchAt == 0;
    long start = ticker.now();
    long visitsBefore = traffic.look();
    candidates.placeProbes();
    double loss = 1 - warmUp(false) / rateWithoutProbes;
    if (first && loss > TOLERATED_PROBE_LOSS && candidates.backOff()) {
      problems.add(String.format(Locale.ROOT,
          "The program was %.0f%% slower once the probes were in, so only the larger half of the candidates was tried.",
          100 * loss));
      warmUp(false);
    }
    // The program ran slowly while it was compiled again, and that counts towards the budget.
    double visitsWorth = (traffic.look() - visitsBefore) / Math.max(Double.MIN_NORMAL, rateWithoutProbes);
    keepToBudget((long) Math.max(0, ticker.now() - start - visitsWorth));
    nextBatchAt = (long) ((1 + BATCH_PAUSE) * ticker.now());
  }

  /** Really slows one of the largest targets down, and virtually undoes that. */
  private void verifyOne() throws Ticker.Stopped {
    long limit = bench.options().targets().isEmpty() ? VERIFIED_TARGETS : Long.MAX_VALUE;
    Candidate next = candidates.offered().stream().limit(limit).min(Comparator.comparingInt(c -> c.experiments)).orElseThrow();
    experiment(Plan.check(next.probe.target(), List.of(), random));
  }

  /** Runs and records one experiment. */
  private void experiment(Plan plan) throws Ticker.Stopped {
    Target target = plan.target();
    Candidate candidate = target == null ? null : candidates.of(target);
    if (candidate != null && !candidate.reached && !watchFor(candidate)) {
      return;
    }
    Trial trial = candidate == null ? new Trial(Trial.PLACEBO) : candidate.newTrial();
    boolean slowdown = plan.kind() == Plan.Kind.SLOWDOWN;
    boolean small = candidate != null && candidates.isSmall(candidate) && !slowdown;
    double stretch = candidate == null ? nextPlaceboStretch() : candidate.stretch(small);
    if (slowdown) {
      trial.slowWholeVisits();
      stretch = Math.max(stretch, SLOWDOWN_STRETCH);
    }
    Windows.Lengths lengths = windows.lengthsFor(trial, stretch, small);
    if (candidate != null && bench.surveyor().isPrecise()) {
      trial.setSampledCost(candidates.sampledVisitNanos(candidate));
    }
    long start = ticker.now();
    long startDelay = bench.clock().delayAt(System.nanoTime());
    bench.clock().setLoad(gauge.load());
    bench.arm(trial, candidate == null ? 0 : candidate.probe.id());
    List<Window> measured = new ArrayList<>();
    for (Plan.Step step : plan.steps()) {
      long visitsBefore = trial.visits();
      long windowStart = ticker.now();
      Window window = plan.kind() == Plan.Kind.HOLD ? windows.hold(trial, step.speedup(), lengths)
          : windows.measure(trial, step.speedup(), step.slowdown(), lengths);
      measured.add(window);
      if (candidate != null && window.isBaseline()) {
        candidate.sawVisits(trial.visits() - visitsBefore, ticker.now() - windowStart);
      }
    }
    bench.clock().set(trial, 0, 0);
    windows.letQueuesDrain(trial, lengths);
    if (candidate == null && plan.kind() == Plan.Kind.SPEEDUP && windows.canCountUnhooked(lengths)) {
      bench.disarm();
      measured.add(windows.unhooked(lengths));
    }
    if (slowdown) {
      // A queue that the slowdown has left shows in no latency if there is only a throughput point.
      ticker.sleep(lengths.measure());
    }
    if (candidate != null) {
      candidate.adaptTo(measured);
    }
    if (measured.stream().anyMatch(window -> window.isBaseline() && !window.readings().isEmpty()) && turns.wasSound()) {
      bench.journal().accept(candidate == null
          ? new Experiment(bench.run(), null, null, start, measured)
          : new Experiment(bench.run(), candidate.probe.target(), candidate.probe.sourceFile(), start, measured));
    }
    long lost = bench.clock().delayAt(System.nanoTime()) - startDelay;
    long elapsed = ticker.now() - start;
    // A target that takes twice as long at most halves the rate.
    lost += measured.stream().filter(window -> window.slowdown() > 0).count() * elapsed / (2L * measured.size());
    keepToBudget(lost + (long) (Budget.OVERHEAD * elapsed));
  }

  /** Random arrivals make a short window too noisy to show that they set the pace. */
  private double nextPlaceboStretch() {
    placeboStretch = planner.placeboInDoubt() ? Math.min(MAX_PLACEBO_STRETCH, placeboStretch + 1) : 1;
    return placeboStretch;
  }

  /** Switches a probe on, with no delays, until it has seen a whole visit. That also tells how long visits are. */
  private boolean watchFor(Candidate candidate) throws Ticker.Stopped {
    Trial trial = candidate.newTrial();
    long least = FIRST_WATCH_NANOS + 2 * traffic.gap();
    // Many small lines never fire, and waiting for them must not take over the run.
    double worth = candidates.worthOf(candidate);
    long patience = Math.min(
        least << Math.min(MAX_WATCH_DOUBLINGS, 2 * candidate.misses / turns.count()),
        Math.max(least, (long) (worth * ticker.now())));
    long start = ticker.now();
    bench.arm(trial, candidate.probe.id());
    while (trial.visits() == 0 && ticker.now() - start < patience) {
      ticker.sleep(Math.max(FIRST_WATCH_NANOS, ticker.now() - start) / 4);
    }
    candidate.reached = trial.visits() > 0;
    if (!candidate.reached) {
      candidate.misses++;
      candidate.retryAt = ticker.now() + (long) (Math.max(4 * candidate.misses, 1 / worth) * patience);
    } else if (trial.isBlurred()) {
      // The clock would overrate such a visit severalfold. The surveys give its cost, once its rate is known.
      long visitsBefore = trial.visits();
      long since = ticker.now();
      ticker.sleep(FIRST_WATCH_NANOS);
      candidate.sawVisits(trial.visits() - visitsBefore, ticker.now() - since);
    }
    return candidate.reached;
  }

  /** Rests until all that the study has cost is within {@code --max-slowdown}. */
  private void keepToBudget(long cost) throws Ticker.Stopped {
    long start = ticker.now();
    long visitsBefore = traffic.look();
    long rest = budget.spend(cost * turns.count(), start, visitsBefore);
    if (rest > 0) {
      turns.holdOthers();
      bench.disarm();
      ticker.sleep(rest);
      budget.rested(ticker.now() - start, traffic.look() - visitsBefore);
    }
  }
}
