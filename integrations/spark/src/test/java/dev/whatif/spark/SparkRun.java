package dev.whatif.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Entry;
import dev.whatif.profile.ProfileReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.apache.spark.launcher.JavaModuleOptions;
import sales.Steps;

/** {@link sales.Main}, submitted to real Spark on the loopback address, as a user would. */
final class SparkRun implements AutoCloseable {
  static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";
  static final String TWO_THREADS = "local[2]";

  private static final Path JARS = Path.of(System.getProperty("spark.home"), "jars").toAbsolutePath();
  private static final Path PLUGIN = Path.of("target/whatif-spark.jar").toAbsolutePath();
  private static final long PATIENCE_SECONDS = 120;

  record Outcome(long result, long nanos) {}

  private final Path folder;
  private final Process driver;
  private final Writer in;
  private final BufferedReader out;

  /** Starts Spark: with the plug-in if {@code profiled}, and with these settings. */
  SparkRun(Path folder, String master, boolean profiled, String... settings) throws IOException {
    this.folder = folder;
    Files.createSymbolicLink(folder.resolve("jars"), JARS);
    String application = folder.resolve("sales.jar").toString();
    ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err,
        "cf", application, "-C", "target/test-classes", "sales", "-C", "target/test-classes", "library");
    List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
    // The driver runs none of the job's work, and its compiler would take a core from the executors.
    command.addAll(master.equals(TWO_THREADS) ? List.of() : List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-Djava.io.tmpdir=" + folder, "-cp", JARS + "/*", "org.apache.spark.deploy.SparkSubmit",
        "--master", master, "--class", "sales.Main"));
    List<String> all = new ArrayList<>(List.of("spark.ui.enabled=false", "spark.driver.host=127.0.0.1",
        "spark.driver.bindAddress=127.0.0.1", "spark.log.level=WARN", "spark.locality.wait=0"));
    if (profiled) {
      command.addAll(List.of("--jars", PLUGIN.toString()));
      all.add("spark.plugins=dev.whatif.spark.WhatifPlugin");
    }
    all.addAll(List.of(settings));
    all.forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.add(application);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile()).redirectError(log().toFile());
    builder.environment().putAll(Map.of("SPARK_HOME", folder.toString(), "SPARK_LOCAL_IP", "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME", "127.0.0.1", "JAVA_HOME", System.getProperty("java.home"),
        "SPARK_SCALA_VERSION", scala.util.Properties.versionNumberString().replaceAll("\\.\\d+$", "")));
    driver = builder.start();
    in = driver.outputWriter(UTF_8);
    out = driver.inputReader(UTF_8);
  }

  /** Runs one of {@link sales.Jobs}. */
  Outcome run(String job, int scale, Steps steps) throws IOException {
    in.write(job + " " + scale + " " + steps.shortened() + " " + steps.speedup() + "\n");
    in.flush();
    String line = out.readLine();
    if (line == null) {
      throw new IOException("Spark has ended:\n" + errors());
    }
    return new Outcome(Long.parseLong(line.split(" ")[0]), Long.parseLong(line.split(" ")[1]));
  }

  /** Kills one of this run's executors, as a lost machine would. */
  void killAnExecutor() {
    ProcessHandle executor = driver.children().findFirst().orElseThrow();
    executor.destroyForcibly();
    executor.onExit().join();
  }

  /** Lets the application end, and returns its exit status. */
  int finish() throws IOException, InterruptedException {
    in.close();
    if (!driver.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      throw new IOException("Spark does not end:\n" + errors());
    }
    return driver.exitValue();
  }

  String errors() throws IOException {
    return Files.readString(log());
  }

  List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    ProfileReader.read(folder.resolve("whatif.jsonl"), entries::add);
    return entries;
  }

  Result result() throws IOException {
    Analysis analysis = new Analysis();
    entries().forEach(analysis::add);
    return analysis.result();
  }

  /** The point whose name matches. */
  Point point(String pattern) throws IOException {
    Result result = result();
    return result.points().stream().filter(point -> point.name().matches(pattern)).findFirst()
        .orElseThrow(() -> new AssertionError("no point " + pattern + " in " + folder));
  }

  private Path log() {
    return folder.resolve("driver.log");
  }

  @Override
  public void close() {
    List<ProcessHandle> executors = driver.descendants().toList();
    driver.destroyForcibly().onExit().join();
    executors.forEach(ProcessHandle::destroyForcibly);
  }
}
