package dev.whatif.cli;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code whatif demo}: profiles the first example, applies its fix, and sets the gain beside the prediction. */
final class Demo {
  private static final String EXAMPLE = "dev.whatif.examples.Example1HotButIrrelevant";
  private static final String FIXED_METHOD = "countWords";

  private final Launcher launcher = Launcher.takingOverSignals(List.of());
  private final Scratch scratch;

  private record Measurement(double requestsPerSecond, double stepMicros) {}

  private Demo(Scratch scratch) {
    this.scratch = scratch;
  }

  static int run() throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch()) {
      Demo demo = new Demo(scratch);
      demo.compare(demo.profile());
      return 0;
    }
  }

  private Opportunity profile() throws IOException, InterruptedException {
    print("1. Profiling %s for 16 s.%n   One thread serves requests while another checks an archive.%n%n", EXAMPLE);
    List<Setting> settings = List.of(new Setting(Option.SPEEDUPS, "0,25,50,75,90"), new Setting(Option.DURATION, "16s"),
        new Setting(Option.OUTPUT, scratch.file("demo.jsonl").toString()));
    ProfiledRun run = new ProfiledRun(settings, JavaCommand.of(example()), scratch);
    requireSuccess(run.run(launcher, Redirect.DISCARD));
    run.findings().print(List.of(Installation.examples().resolve("src")), FileDescriptor.out);
    Result result = run.findings().result();
    List<Opportunity> ranked = result.points().stream().flatMap(point -> point.opportunities().stream()).toList();
    Opportunity fixable = ranked.stream().filter(opportunity -> opportunity.target().method().equals(FIXED_METHOD)).findFirst()
        .orElseThrow(() -> new IOException("No experiment on " + FIXED_METHOD + " finished. Is the machine busy?"));
    print("%n2. An ordinary profile of the same run, and whatif's prediction for each line:%n%n");
    for (Hotspot hotspot : result.hotspots().stream().filter(hotspot -> hotspot.cpuShare() >= 0.05).toList()) {
      String prediction = ranked.stream().filter(opportunity -> opportunity.target().equals(hotspot.target())).findFirst()
          .map(opportunity -> "50% faster: throughput " + predict(opportunity, 0.5)).orElse("not tried");
      print("   %3.0f%% of the CPU  line %d, %-13s %s%n", 100 * hotspot.cpuShare(), hotspot.target().line(),
          hotspot.target().method(), prediction);
    }
    return fixable;
  }

  private void compare(Opportunity fixable) throws IOException, InterruptedException {
    print("%n3. Fixing line %d (a tokenizer in place of a regular expression), and measuring without whatif.%n%n",
        fixable.target().line());
    Path output = scratch.file("measured");
    try (Child child = launcher.start(example("6", "compare"), null, Redirect.to(output.toFile()))) {
      requireSuccess(child.exitStatus());
    }
    List<String> lines = Files.readAllLines(output);
    Measurement before = measurement(lines, "as is: ");
    Measurement after = measurement(lines, "fixed: ");
    double speedup = 1 - after.stepMicros() / before.stepMicros();
    print("%n   The fix makes the line %.0f%% faster.%n", 100 * speedup);
    print("   Predicted: throughput %s%n", predict(fixable, speedup));
    print("   Measured:  throughput %+.0f%%%n", 100 * (after.requestsPerSecond() / before.requestsPerSecond() - 1));
  }

  private static Measurement measurement(List<String> lines, String label) {
    String line = lines.stream().filter(text -> text.startsWith(label)).findFirst().orElseThrow();
    print("   %s%n", line);
    String[] words = line.substring(label.length()).split(" ", -1);
    return new Measurement(Double.parseDouble(words[0]), Double.parseDouble(words[2]));
  }

  /** The rise in throughput at this speedup, read straight between the curve's entries and level past its end. */
  static String predict(Opportunity opportunity, double speedup) {
    Gain entry = opportunity.at(speedup);
    return String.format(Locale.ROOT, "%+d%% (%d to %d)", rise(entry.gain()), rise(entry.low()), rise(entry.high()));
  }

  private static long rise(double saved) {
    double gain = Math.min(0.99, saved);
    return Math.round(100 * gain / (1 - gain));
  }

  private void requireSuccess(int status) throws IOException {
    if (status != 0 || launcher.wasSignalled()) {
      throw new IOException(launcher.wasSignalled() ? "The demo was stopped." : "The example ended with exit status " + status);
    }
  }

  private static List<String> example(String... args) {
    List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
        Installation.examples().resolve("target/whatif-examples.jar").toString(), EXAMPLE));
    command.addAll(List.of(args));
    return command;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void print(String format, Object... args) {
    System.out.printf(Locale.ROOT, format, args);
  }
}
