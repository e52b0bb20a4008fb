package dev.whatif.benchmarks;

import dev.whatif.analysis.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How long {@code --until-settled} runs. */
final class Settling {
  private static final int LIMIT_SECONDS = Integer.getInteger("seconds", 90);

  private Settling() {}

  static void measureDemo() throws IOException, InterruptedException {
    measure("demo", new Jvm(List.of(Jvm.JAVA, "-cp", "examples/target/whatif-examples.jar",
        "dev.whatif.examples.Example1HotButIrrelevant", Integer.toString(LIMIT_SECONDS))), "--until-settled");
  }

  static void measure(Library library) throws IOException, InterruptedException {
    measure(library.toString(), library.plain(LIMIT_SECONDS, "slow"), "--until-settled", "--progress", library.progress,
        "--scope", library.scope);
  }

  private static void measure(String name, Jvm program, String... options) throws IOException, InterruptedException {
    Path profile = Jvm.newProfile(name + "-settled");
    double seconds = program.underWhatifRun(profile, options).run().seconds();
    Result result = Jvm.analyse(profile);
    System.out.printf("%.0f%% settled after %.1f s and %d experiments%n", 100 * result.progress(), seconds, result.experiments());
  }
}
