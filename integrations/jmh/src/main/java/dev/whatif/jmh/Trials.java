package dev.whatif.jmh;

import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.embedded.EmbeddedAgent;
import dev.whatif.embedded.Workload;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.PointKind;
import dev.whatif.report.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The forks of one benchmark, in one mode and with one set of parameters. They share a profile. */
final class Trials {
  /** A system property, true in a fork that has the agent. */
  static final String PROFILED = "whatif.jmh";
  /** Counting an invocation and probing a line take a few nanoseconds each. */
  private static final double SHORTEST_NANOS = 30;

  private final BenchmarkParams params;
  private final List<String> specs;
  private final Workload workload;
  private final String jvmOption;

  /** Throws {@link BadInputException} if the benchmark cannot be profiled. */
  Trials(BenchmarkParams params, List<Setting> usersSettings, Path folder) throws IOException {
    if (params.getMode() == Mode.SingleShotTime) {
      throw new BadInputException("Experiments need a steady stream of operations, which single-shot mode does not give.");
    }
    this.params = params;
    BenchmarkMethods code = BenchmarkMethods.of(params.getBenchmark());
    specs = code.specs();
    Option kind = params.getMode() == Mode.SampleTime || code.haveInvocationFixtures() ? Option.LATENCY : Option.PROGRESS;
    List<Setting> settings = new ArrayList<>(usersSettings);
    specs.forEach(spec -> settings.add(new Setting(kind, spec)));
    settings.add(new Setting(Option.EXCLUDE, code.type().getPackageName() + ".jmh_generated"));
    StringBuilder name = new StringBuilder(params.getBenchmark() + "-" + params.getMode().shortLabel());
    params.getParamsKeys().forEach(key -> name.append('-').append(key).append('=').append(params.getParam(key)));
    workload = new Workload(folder, name + "-t" + params.getThreads());
    settings.add(new Setting(Option.PAUSED, "true"));
    jvmOption = "-javaagent:" + EmbeddedAgent.jar() + "=" + workload.agentArgument(settings, code.type());
  }

  List<String> jvmOptions() {
    return List.of(jvmOption, "-D" + PROFILED + "=true");
  }

  /** The ranking from all forks so far. */
  String report() throws IOException {
    Profile profile = workload.analyse();
    if (profile.result().points().stream().anyMatch(this::isTiny)) {
      workload.discardExperiments("Not ranked: an invocation takes so few nanoseconds that whatif's probes are a large part of"
          + " it. Benchmark a larger piece of work.");
      profile = workload.analyse();
    }
    Result scaled = profile.result().withPoints(profile.result().points().stream().map(this::perOperation).toList());
    return "The score above includes the delays of whatif's experiments. Run without -prof for the true score.\n\n"
        + (scaled.equals(profile.result()) ? workload.describe(profile) : workload.describe(scaled));
  }

  private boolean isTiny(Point point) {
    double invocationNanos = point.baselineNanos() * (point.kind() == PointKind.THROUGHPUT ? params.getThreads() : 1);
    return specs.contains(point.name()) && invocationNanos > 0 && invocationNanos < SHORTEST_NANOS;
  }

  /** The agent counts invocations. Gains are the same for operations. */
  private Point perOperation(Point point) {
    double operations = params.getOpsPerInvocation() / (double) params.getMeasurement().getBatchSize();
    return !specs.contains(point.name()) ? point
        : new Point(point.name(), point.kind(), point.baselineNanos() / operations, point.opportunities(), point.caveat());
  }
}
