package dev.whatif.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Result;
import dev.whatif.profile.ProfileReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command line, from the project's root folder, that runs a program with or without whatif. */
record Jvm(List<String> command) {
  static final Path TARGET = Path.of("benchmarks/target");
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** What a command printed, and how long it took. */
  record Outcome(String output, double seconds) {
    /** The output's nth word. */
    double number(int index) {
      return Double.parseDouble(output.strip().split("\\s+", -1)[index]);
    }
  }

  static Jvm of(Class<?> main, Object... arguments) {
    String classPath = TARGET.resolve("whatif-benchmarks.jar") + File.pathSeparator + TARGET.resolve("lib/*");
    List<String> command = new ArrayList<>(List.of(JAVA, "-cp", classPath, main.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return new Jvm(command);
  }

  /** A path for a profile that does not exist yet. It is kept, for {@code whatif report}. */
  static Path newProfile(String name) {
    Path file = TARGET.resolve(name + ".jsonl");
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }

  static Result analyse(Path profile) throws IOException {
    Analysis analysis = new Analysis();
    ProfileReader.read(profile, analysis::add);
    return analysis.result();
  }

  static String agentFlag(Path profile, String options) {
    return "-javaagent:cli/target/whatif-agent.jar=output=" + profile + (options.isEmpty() ? "" : "," + options);
  }

  Jvm withFlags(String... flags) {
    return inserting(1, flags);
  }

  Jvm withAgent(Path profile, String options) {
    return withFlags(agentFlag(profile, options));
  }

  Jvm underWhatifRun(Path profile, String... options) {
    return inserting(0, "--").inserting(0, options).inserting(0, "./whatif", "run", "-o", profile.toString());
  }

  private Jvm inserting(int index, String... words) {
    List<String> longer = new ArrayList<>(command);
    longer.addAll(index, List.of(words));
    return new Jvm(longer);
  }

  /** A command that has been started. */
  record Running(List<String> command, Process process, Path errors, long start) {
    Outcome await() throws IOException, InterruptedException {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.waitFor();
      double seconds = (System.nanoTime() - start) / 1e9;
      String complaints = Files.readString(errors);
      Files.delete(errors);
      if (status != 0) {
        throw new IOException(String.join(" ", command) + " failed:\n" + output + complaints);
      }
      return new Outcome(output, seconds);
    }
  }

  Running start() throws IOException {
    Path errors = Files.createTempFile(TARGET, "stderr", ".log");
    long start = System.nanoTime();
    return new Running(command, new ProcessBuilder(command).redirectError(errors.toFile()).start(), errors, start);
  }

  Outcome run() throws IOException, InterruptedException {
    return start().await();
  }
}
