package dev.whatif.benchmarks;

import dev.whatif.benchmarks.programs.Crowd;
import java.io.IOException;
import java.nio.file.Path;

/** The memory that the agent adds to a program with many threads, as time goes on. */
final class Memory {
  private static final int READINGS = 5;
  private static final int SECONDS_APART = Integer.getInteger("seconds", 60) / READINGS;
  private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;
  private static final double MEGABYTE = 1 << 20;

  private Memory() {}

  static void measure(String kind, int threads) throws IOException, InterruptedException {
    if (kind.equals("virtual") && Runtime.version().feature() < FIRST_JDK_WITH_VIRTUAL_THREADS) {
      System.out.println("not run: set JAVA_HOME to a JDK that has virtual threads");
      return;
    }
    // The whole heap is resident from the start, so resident memory differs only by what lies outside it.
    Jvm jvm = Jvm.of(Crowd.class, kind, threads, SECONDS_APART, READINGS)
        .withFlags("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch");
    Path profile = Jvm.newProfile("memory-" + kind);
    Jvm.Outcome plain = jvm.run();
    Jvm.Outcome profiled = jvm.withAgent(profile, "").run();
    for (int i = 0; i < READINGS; i++) {
      double heap = (profiled.number(2 * i) - plain.number(2 * i)) / MEGABYTE;
      double outside = (profiled.number(2 * i + 1) - plain.number(2 * i + 1)) / MEGABYTE;
      System.out.printf("after %3d s: %+.1f MB, of which %+.1f MB is live heap%n", (i + 1) * SECONDS_APART, heap + outside, heap);
    }
    System.out.printf("%d experiments%n", Jvm.analyse(profile).experiments());
  }
}
