package dev.whatif.benchmarks;

import dev.whatif.benchmarks.Micro.Cost;
import dev.whatif.benchmarks.programs.LiveOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.RunnerException;

/** What attaching, live control and tracing cost. */
final class LiveCost {
  private static final int BEFORE_SECONDS = 14;
  private static final int ATTACHED_SECONDS = Integer.getInteger("seconds", 60);
  private static final int AFTER_SECONDS = 12;
  /** The stretch before and after that counts as undisturbed. */
  private static final int STEADY_SECONDS = 7;
  private static final Pattern RETRANSFORM_PAUSE = Pattern.compile("\"RedefineClasses\".* Total: (\\d+) ns");

  private LiveCost() {}

  static void operations() throws RunnerException {
    String[] detached = {"-javaagent:cli/target/whatif-agent.jar=idle", "-Dlive=detached"};
    for (String operation : List.of("point", "park")) {
      Micro.compare(operation + ", detached against never attached", cost(operation, detached), cost(operation));
    }
    Micro.compare("point, read 100 times a second against not",
        cost("point", Micro.agent(), "-Dlive=read"), cost("point", Micro.agent()));
    System.out.printf("reading a counter takes %.0f ns%n", cost("counter", Micro.agent()).nanos());
    Cost region = cost("region", Micro.agent());
    String recording = "-XX:StartFlightRecording=maxsize=16m";
    Micro.compare("region, recording, below the threshold", cost("region", Micro.agent(), recording), region);
    Micro.compare("region, recorded",
        cost("region", Micro.agent(), recording + ",+whatif.Region#enabled=true,+whatif.Region#threshold=0ms"), region);
  }

  private static Cost cost(String operation, String... flags) throws RunnerException {
    return Micro.cost(LiveOperations.class, operation, 1, flags);
  }

  /** The program's rate in each second around an attach with the default budget. */
  static void attach(Library library) throws IOException, InterruptedException {
    Path pauses = Jvm.TARGET.resolve("safepoints.log");
    Path profile = Jvm.newProfile(library + "-attach");
    Jvm.Running program = library.plain(BEFORE_SECONDS + ATTACHED_SECONDS + AFTER_SECONDS, "each")
        .withFlags("-Xlog:safepoint:file=" + pauses + "::filecount=0").start();
    TimeUnit.SECONDS.sleep(BEFORE_SECONDS + 1);
    new Jvm(List.of("./whatif", "attach", Long.toString(program.process().pid()), "--progress", library.progress, "--scope",
        library.scope, "--duration", ATTACHED_SECONDS + "s", "-o", profile.toString())).run();
    List<Double> rates = program.await().output().lines().map(Double::valueOf).toList();
    double before = Benchmarks.median(rates.subList(BEFORE_SECONDS - STEADY_SECONDS, BEFORE_SECONDS));
    System.out.println("each second, in % of that before: " + rates.stream().map(it -> Math.round(100 * it / before)).toList());
    System.out.printf("%.1f%% lost while attached, %.1f%% at the end; %d experiments%n",
        100 * (1 - mean(rates.subList(BEFORE_SECONDS, BEFORE_SECONDS + ATTACHED_SECONDS)) / before),
        100 * (1 - Benchmarks.median(rates.subList(rates.size() - STEADY_SECONDS, rates.size())) / before),
        Jvm.analyse(profile).experiments());
    System.out.println("pauses to transform classes, in ms: " + RETRANSFORM_PAUSE.matcher(Files.readString(pauses)).results()
        .map(pause -> TimeUnit.NANOSECONDS.toMillis(Long.parseLong(pause.group(1)))).toList());
  }

  private static double mean(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }
}
