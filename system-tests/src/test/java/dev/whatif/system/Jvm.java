package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.Progress;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.ProfileReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A forked JVM, whose working folder holds its profile, its output and its temporary folder. */
final class Jvm implements AutoCloseable {
  static final Path AGENT_JAR = Path.of("../cli/target/whatif-agent.jar").toAbsolutePath().normalize();
  static final Path CLASSES = Path.of("target/test-classes").toAbsolutePath();
  static final String CLASS_PATH =
      CLASSES + File.pathSeparator + Progress.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  static final String PROFILE = "whatif.jsonl";

  private static final long PATIENCE_SECONDS = 90;

  final Process process;
  private final Path folder;
  private final Path out;
  private final Path err;

  Jvm(Path folder, ProcessBuilder builder) throws IOException {
    this.folder = folder;
    out = Files.createTempFile(folder, "out", ".txt");
    err = Files.createTempFile(folder, "err", ".txt");
    process = builder.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  static String agent(String options) {
    return "-javaagent:" + AGENT_JAR + "=" + options;
  }

  static String library(String name) {
    return Path.of("target/lib", name + ".jar").toAbsolutePath().toString();
  }

  /** Waits until the condition holds, which must be before the JVM ends. */
  Jvm await(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    for (boolean alive = true; !condition.call(); alive = !process.waitFor(100, TimeUnit.MILLISECONDS)) {
      boolean inTime = System.nanoTime() - start < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
      assertThat(alive && inTime).as(() -> "waiting for " + what + "; " + this).isTrue();
    }
    return this;
  }

  /** Waits until this many experiments on targets have really paused the program. */
  Jvm awaitDelays(int experiments) throws Exception {
    return await(experiments + " experiments with delays", () -> delayed(entries()) >= experiments);
  }

  /** Ends the program's input, and returns its exit status. */
  int finish() throws Exception {
    process.getOutputStream().close();
    return exitStatus(PATIENCE_SECONDS);
  }

  int exitStatus(long patienceSeconds) throws InterruptedException {
    assertThat(process.waitFor(patienceSeconds, TimeUnit.SECONDS)).as(() -> "waiting for the end; " + this).isTrue();
    return process.exitValue();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (Files.exists(folder.resolve(PROFILE))) {
      ProfileReader.read(folder.resolve(PROFILE), entries::add);
    }
    return entries;
  }

  <T extends Entry> List<T> entries(Class<T> type) throws IOException {
    return entries().stream().filter(type::isInstance).map(type::cast).toList();
  }

  static long delayed(List<? extends Entry> entries) {
    return entries.stream().filter(entry -> entry instanceof Experiment it && it.target() != null && delay(it) > 0).count();
  }

  /** The time for which the experiment held the program back. */
  static long delay(Experiment experiment) {
    return experiment.windows().stream().filter(window -> window.speedup() > 0 && !window.readings().isEmpty())
        .mapToLong(window -> window.readings().get(0).delayNanos()).sum();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  @Override
  public String toString() {
    try {
      return "output:\n" + out() + "errors:\n" + err();
    } catch (IOException e) {
      return e.toString();
    }
  }
}
