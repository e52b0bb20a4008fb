package dev.whatif.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A copy of a sample project, outside the checkout and in a folder whose name holds a space. Its builds resolve
 * {@code dev.whatif} to the jars that this build has packaged, and nothing is installed in the user's repository.
 */
public final class SampleProject {
  private static final int LIMIT_MINUTES = 10;

  private final Path folder;
  private final Path log;
  private final Path repository;
  private final Map<String, String> variables = new HashMap<>(Map.of("JAVA_HOME", System.getProperty("java.home"),
      "MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));

  /** A command's exit status, and its standard output and error together. */
  public record Outcome(int status, String output) {
    /** The output, or a failure of the test that shows it. */
    public String outputOfSuccess() {
      if (status != 0) {
        throw new AssertionError("Exit status " + status + ":\n" + output);
      }
      return output;
    }
  }

  /** Copies the sample, such as {@code src/it/shop}, into an empty temporary folder. */
  public SampleProject(Path sample, Path temporary) throws IOException {
    folder = temporary.resolve("sample project");
    log = temporary.resolve("output.log");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(sample.relativize(file).toString()), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    repository = PrivateRepository.create(setting("localRepository"), checkout());
  }

  public static Path checkout() {
    return setting("checkout");
  }

  private static Path setting(String name) {
    return Path.of(Objects.requireNonNull(System.getProperty("samples." + name), "Run this test with Maven's Failsafe."));
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** The local Maven repository of this project's builds. */
  public Path repository() {
    return repository;
  }

  /** Sets an environment variable for later commands. */
  public void export(String name, String value) {
    variables.put(name, value);
  }

  public Outcome maven(String... arguments) throws IOException, InterruptedException {
    return run(mavenCommand(arguments));
  }

  public List<String> mavenCommand(String... arguments) {
    List<String> command = new ArrayList<>(List.of(setting("mavenHome").resolve("bin/mvn").toString(), "--batch-mode",
        "--no-transfer-progress", "-Dmaven.repo.local=" + repository));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Runs a command in the project's folder, with no input. */
  public Outcome run(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true)
        .redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("MAVEN_"));
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      boolean ended = process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES);
      String output = new String(Files.readAllBytes(log), UTF_8);
      if (!ended) {
        throw new AssertionError(command + " did not end:\n" + output);
      }
      return new Outcome(process.exitValue(), output);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
