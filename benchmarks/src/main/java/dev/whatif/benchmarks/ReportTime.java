package dev.whatif.benchmarks;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.Mode;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** How long {@code whatif report} takes on a generated profile, in a heap of 256 MB. */
final class ReportTime {
  private static final int ROUNDS = 3;
  private static final long WINDOW_NANOS = 80_000_000;

  private ReportTime() {}

  static void measure(int experiments, int targets) throws IOException, InterruptedException {
    Path profile = Jvm.newProfile("report");
    write(profile, experiments, targets);
    Jvm report = new Jvm(List.of("env", "JDK_JAVA_OPTIONS=-Xmx256m", "./whatif", "report", profile.toString()));
    List<Double> seconds = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      seconds.add(report.run().seconds());
    }
    System.out.printf("%d experiments on %d targets, %.1f MB: %.2f s%n", experiments, targets, Files.size(profile) / 1e6,
        Benchmarks.median(seconds));
    Files.delete(profile);
  }

  private static void write(Path profile, int experiments, int targets) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    String run = "generated";
    try (ProfileWriter writer = ProfileWriter.open(profile)) {
      writer.append(new RunStart(run, 0, "com.acme.Shop", "0", "17", 2, "perf", Mode.LINE, 1, List.of("com.acme")));
      for (int i = 0; i < experiments; i++) {
        int line = 1 + random.nextInt(targets);
        double share = 0.2 / line;
        List<Window> windows = List.of(window(0, share, random), window(0.25 * random.nextInt(1, 4), share, random));
        Target target = new Target("com.acme.Cart", "total", line);
        writer.append(new Experiment(run, target, "Cart.java", 2 * WINDOW_NANOS * i, windows));
      }
    }
  }

  private static Window window(double speedup, double share, SplittableRandom random) {
    long nanos = (long) (WINDOW_NANOS * random.nextGaussian(1, 0.02));
    long own = (long) (share * nanos);
    Reading reading = new Reading("orders", PointKind.THROUGHPUT, 1000, nanos, (long) (speedup * own), 0, List.of());
    return new Window(speedup, 0, nanos, own, 0, 0, List.of(reading));
  }
}
