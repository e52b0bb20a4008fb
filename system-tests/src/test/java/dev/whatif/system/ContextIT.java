package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.Errands;
import shop.Relay;

/** Regions and logical callers, on programs whose right answers are known. */
class ContextIT extends OnEachJdk {
  private static final String SALES = "region:sale(channel=web)";
  private static final String LARGE = "region:price(cart=large)";
  private static final String FOR_SALES = "shop.Stall#write@Stall#sell";
  private static final String FOR_AUDITS = "shop.Stall#write@region:audit";

  @Test
  void tasksRunInTheirSubmittersRegionsAndInNoOthers() throws Exception {
    String targets = Stream.concat(Errands.WAYS.stream(), Errands.VIRTUAL_WAYS.stream())
        .map(way -> ",target=region:/owner/" + way).collect(Collectors.joining());
    Jvm jvm = java(Jvm.agent("runs=1,target=region:/stray,target=region:owner/stray,target=region:never-closed/stray" + targets),
        "-cp", Jvm.CLASS_PATH, "shop.Errands");

    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();
    assertThat(jvm.out()).isEqualTo("collected true\n");
    List<String> absent = new ArrayList<>(List.of("region:owner/stray", "region:never-closed/stray"));
    if (Runtime.Version.parse(jvm.entries(RunStart.class).get(0).jdk()).feature() < 21) {
      Errands.VIRTUAL_WAYS.forEach(way -> absent.add("region:/owner/" + way));
    }
    assertThat(jvm.entries(Note.class)).extracting(Note::text).filteredOn(text -> text.contains(" matches nothing"))
        .extracting(text -> text.split(" ", -1)[0]).containsExactlyInAnyOrderElementsOf(absent);
  }

  @Test
  void aSharedHelperMattersFromOneCallerAndNotFromTheOther() throws Exception {
    List<String> targets = List.of(LARGE, FOR_SALES, FOR_AUDITS, "shop.Stall#price+");
    Jvm jvm = java(Jvm.agent("seed=1,speedups=75,progress=" + SALES + ",progress=" + LARGE + ",latency=" + LARGE
        + ",target=" + String.join(",target=", targets)), "-cp", Jvm.CLASS_PATH, "shop.Stall");
    jvm.await("experiments", () -> targets.stream().allMatch(target -> tries(jvm, target) >= 3));
    // The true gains are 38%, 50% and none. On a busy machine they take more experiments to show.
    jvm.await("the gains", () -> gain(jvm, SALES, LARGE) > 0.15 && gain(jvm, SALES, FOR_SALES) > 0.2
        && Math.abs(gain(jvm, SALES, FOR_AUDITS)) < 0.15);
    assertThat(jvm.finish()).isZero();
    assertThat(jvm.err()).isEmpty();

    Result result = resultOf(jvm);
    Point sales = point(result, SALES, PointKind.THROUGHPUT);
    assertThat(gain(jvm, SALES, LARGE)).isBetween(0.1, 0.6);
    assertThat(gain(jvm, SALES, FOR_SALES)).isBetween(0.2, 0.7);
    assertThat(gain(jvm, SALES, FOR_AUDITS)).isLessThan(0.2);
    assertThat(millisPerVisit(jvm, sales.name(), LARGE)).isCloseTo(3, within(0.9));
    assertThat(millisPerVisit(jvm, sales.name(), FOR_SALES)).isCloseTo(4, within(1.2));
    assertThat(millisPerVisit(jvm, sales.name(), "shop.Stall#price+")).isCloseTo(4, within(1.2));
    assertThat(point(result, LARGE, PointKind.THROUGHPUT).baselineNanos() / sales.baselineNanos()).isCloseTo(2, within(0.4));
    assertThat(point(result, LARGE, PointKind.LATENCY).baselineNanos()).isGreaterThan(6e6);
  }

  @Test
  void findsRegionsAndLogicalCallersButNothingExcluded() throws Exception {
    Jvm jvm = java(Jvm.agent("seed=1,mode=method,speedups=75,progress=region:sale"), "-cp", Jvm.CLASS_PATH, "shop.Stall");
    jvm.await("experiments", () -> tries(jvm, "region:/sale/price(cart=large)") > 0 && tries(jvm, "region:/audit") > 0);
    assertThat(jvm.finish()).isZero();

    assertThat(tries(jvm, "region:/sale(channel=web)")).as("the same as its region").isZero();
    List<Survey.Share> shares = jvm.entries(Survey.class).stream().flatMap(survey -> survey.shares().stream()).toList();
    // It would have more than half of the helper's time. A worker's first task can come before the hooks.
    assertThat(nanos(shares, "heartbeat")).isLessThan(nanos(shares, "write") / 20);
    assertThat(resultOf(jvm).points()).extracting(Point::name).containsExactly("region:sale");
    assertThat(shares.stream().filter(share -> share.target().method().equals("write")).flatMap(share -> share.callers().stream())
        .map(caller -> caller.submitters().stream().limit(2).map(Target::method).collect(Collectors.joining(" "))))
        .contains("store price", "store audit").isSubsetOf("store price", "store audit", "");
  }

  @Test
  void findsInclusiveMethods() throws Exception {
    Jvm jvm = java(Jvm.agent("seed=1,inclusive,speedups=75,progress=Stall#sell"), "-cp", Jvm.CLASS_PATH, "shop.Stall");
    jvm.await("experiments", () -> tries(jvm, "shop.Stall#store+") > 0);
    assertThat(jvm.finish()).isZero();

    // It has no time of its own: all is in the task that it submits.
    assertThat(millisPerVisit(jvm, "Stall#sell", "shop.Stall#store+")).isGreaterThan(4);
    assertThat(jvm.entries(Experiment.class)).allMatch(each -> each.target() == null || each.target().inclusive());
  }

  @Test
  void reachesARegionThatAThreadNeverLeaves() throws Exception {
    Jvm jvm = java(Jvm.agent("speedups=0,progress=Mill#grind,target=region:mill"), "-cp", Jvm.CLASS_PATH, "shop.Mill");
    jvm.await("experiments", () -> tries(jvm, "region:mill") >= 2);
    assertThat(jvm.finish()).isZero();

    List<Window> windows = jvm.entries(Experiment.class).stream().filter(each -> each.target() != null)
        .flatMap(each -> each.windows().stream()).toList();
    assertThat(windows).allMatch(window -> window.targetNanos() > 0);
  }

  @Test
  void aTaskEndsTheSpanThatItsSubmitterBegan() throws Exception {
    Jvm jvm =
        java(Jvm.agent("speedups=0,latency=Relay#send..Relay#reply,target=Relay#reply"), "-cp", Jvm.CLASS_PATH, "shop.Relay");
    jvm.await("experiments", () -> tries(jvm, "shop.Relay#reply") >= 2);
    assertThat(jvm.finish()).isZero();

    long slow = TimeUnit.MILLISECONDS.toNanos(Relay.SLOW_MILLIS);
    List<Long> spans = jvm.entries(Experiment.class).stream().flatMap(experiment -> experiment.windows().stream())
        .flatMap(window -> window.readings().stream()).flatMap(reading -> reading.latencies().stream()).toList();
    // Paired with the oldest, none would be this short.
    assertThat(spans).filteredOn(nanos -> nanos < slow / 2).hasSizeGreaterThan(spans.size() / 5);
    assertThat(spans).filteredOn(nanos -> nanos >= slow).hasSizeGreaterThan(spans.size() / 5);
  }

  @Test
  void reportsRunsApartByTheirFacts() throws Exception {
    for (String size : List.of("100", "200")) {
      assertThat(java(Jvm.agent("runs=1,fact=size=" + size), "-cp", Jvm.CLASS_PATH, "shop.Batch", size).finish()).isZero();
    }
    String whatif = Jvm.AGENT_JAR.resolveSibling("whatif.jar").toString();
    Jvm grouped = java("-jar", whatif, "report", Jvm.PROFILE, "--group-by", "size");
    Jvm none = java("-jar", whatif, "report", Jvm.PROFILE, "--where", "size=300");

    assertThat(grouped.finish()).isZero();
    assertThat(grouped.out()).containsSubsequence("1 run with size=100", "shop.Batch", "1 run with size=200", "shop.Batch");
    assertThat(none.finish()).isEqualTo(2);
    assertThat(none.err()).contains("--where leaves no run. The runs have size=100, size=200.");
  }

  private static long nanos(List<Survey.Share> shares, String method) {
    return shares.stream().filter(share -> share.target().method().equals(method))
        .mapToLong(share -> share.cpuNanos() + share.waitNanos()).sum();
  }

  private static long tries(Jvm jvm, String target) {
    try {
      return jvm.entries(Experiment.class).stream().filter(each -> String.valueOf(each.target()).equals(target)).count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Result resultOf(Jvm jvm) throws IOException {
    Analysis analysis = new Analysis();
    jvm.entries().forEach(analysis::add);
    return analysis.result();
  }

  private static Point point(Result result, String name, PointKind kind) {
    return result.points().stream().filter(point -> point.name().equals(name) && point.kind() == kind).findFirst().orElseThrow();
  }

  /** The median of what the experiments measured. With so few, the estimator would follow one disturbed placebo. */
  private static double gain(Jvm jvm, String point, String target) throws IOException {
    return median(jvm, target, each -> 1 - period(each, point, false) / period(each, point, true));
  }

  private static double millisPerVisit(Jvm jvm, String point, String target) throws IOException {
    return median(jvm, target, each -> {
      Window baseline = each.windows().stream().filter(Window::isBaseline).findFirst().orElseThrow();
      return period(each, point, true) / 1e6 * baseline.targetNanos() / baseline.nanos();
    });
  }

  private static double median(Jvm jvm, String target, ToDoubleFunction<Experiment> figure) throws IOException {
    double[] figures = jvm.entries(Experiment.class).stream().filter(each -> String.valueOf(each.target()).equals(target))
        .mapToDouble(figure).filter(Double::isFinite).sorted().toArray();
    return figures[figures.length / 2];
  }

  private static double period(Experiment experiment, String point, boolean baseline) {
    return experiment.windows().stream().filter(window -> window.isBaseline() == baseline)
        .flatMap(window -> window.readings().stream()).filter(reading -> reading.point().equals(point))
        .mapToDouble(reading -> (reading.nanos() - reading.delayNanos()) / (double) reading.count()).average().orElse(Double.NaN);
  }
}
