package dev.whatif.benchmarks;

import dev.whatif.benchmarks.programs.Operations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The cost of single operations, by JMH. */
final class Micro {
  private static final TimeValue ITERATION = TimeValue.milliseconds(100);
  private static final int ITERATIONS = 15;
  private static final double MEDIAN = 50;

  record Cost(double nanos, double bytes) {}

  private Micro() {}

  static void progressPoint() throws RunnerException, IOException {
    compare("no agent, against an empty method", cost("point", 1), cost("empty", 1));
    for (int threads = 1; threads <= 2; threads++) {
      Cost adder = cost("adder", threads);
      compare(threads + " thread(s), agent, against LongAdder", cost("point", threads, agent()), adder);
      Path profile = Jvm.newProfile("micro");
      Cost busy = cost("pointBeside", threads, Jvm.agentFlag(profile, "target=Operations.Sleeper#nap,speedups=0"));
      compare("the same during " + Jvm.analyse(profile).experiments() + " experiments", busy, adder);
    }
  }

  static void locks() throws RunnerException {
    for (String operation : List.of("lock", "monitor", "synchronizedMethod")) {
      compare(operation + ", agent against none", cost(operation, 1, agent()), cost(operation, 1));
    }
  }

  /** With nothing in scope, the agent stays between experiments. */
  static String agent() {
    return Jvm.agentFlag(Jvm.newProfile("micro"), "scope=nothing,speedups=0");
  }

  static void compare(String title, Cost cost, Cost reference) {
    System.out.printf("%-40s %5.2f ns against %5.2f ns (%+.2f ns, x%.2f), %.2f bytes allocated%n", title, cost.nanos(),
        reference.nanos(), cost.nanos() - reference.nanos(), cost.nanos() / reference.nanos(), cost.bytes());
  }

  private static Cost cost(String operation, int threads, String... flags) throws RunnerException {
    return cost(Operations.class, operation, threads, flags);
  }

  static Cost cost(Class<?> type, String operation, int threads, String... flags) throws RunnerException {
    RunResult result = new Runner(new OptionsBuilder().include(type.getName() + "." + operation + "$")
        .mode(Mode.AverageTime).timeUnit(TimeUnit.NANOSECONDS).threads(threads).forks(1).jvmArgs(flags)
        .warmupIterations(ITERATIONS).warmupTime(ITERATION).measurementIterations(ITERATIONS).measurementTime(ITERATION)
        .addProfiler(GCProfiler.class).shouldFailOnError(true).verbosity(VerboseMode.SILENT).build()).runSingle();
    return new Cost(result.getPrimaryResult().getStatistics().getPercentile(MEDIAN),
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
  }
}
