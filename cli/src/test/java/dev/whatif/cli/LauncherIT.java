package dev.whatif.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs scripts under the shipped jars. In a script, PUPPET stands for the command that starts {@link Puppet}. */
@Timeout(90)
class LauncherIT {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path SHIPPED = Path.of("target", "whatif.jar").toAbsolutePath();

  @TempDir
  private Path folder;
  private Process whatif;
  private ProcessHandle program;

  @AfterEach
  void leaveNoProcess() {
    whatif.descendants().forEach(ProcessHandle::destroyForcibly);
    whatif.destroyForcibly();
    if (program != null) {
      program.destroyForcibly();
    }
  }

  private ProcessBuilder shell(List<String> before, String script) {
    List<String> command = new ArrayList<>(before);
    command.addAll(List.of("sh", "-c", script.replace("PUPPET", "\"$JAVA\" -XX:TieredStopAtLevel=1 " + Puppet.class.getName())));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA", JAVA);
    builder.environment().put("CLASSPATH", SHIPPED.resolveSibling("test-classes") + ":" + SHIPPED);
    builder.environment().put("JDK_JAVA_OPTIONS", "-Dusers=own");
    return builder;
  }

  private void start(String options, String script) throws IOException {
    // On a busy machine, a JVM that outlives its script can take long to sign in.
    String patience = "-Dwhatif.latecomerMillis=" + (script.endsWith("&)") ? 60_000 : 2000);
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1", patience,
        "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("temporary files")), "-jar", SHIPPED.toString(), "run"));
    command.addAll(List.of((options + " --backend timer --").strip().split(" ")));
    whatif = shell(command, script).redirectOutput(folder.resolve("out").toFile()).redirectError(folder.resolve("err").toFile())
        .start();
    whatif.getOutputStream().close();
  }

  private String read(String name) throws IOException {
    return Files.exists(folder.resolve(name)) ? Files.readString(folder.resolve(name)) : "";
  }

  private void awaitServing() throws Exception {
    while (!read("out").contains("\n")) {
      Thread.sleep(20);
    }
    program = ProcessHandle.of(Long.parseLong(read("out").lines().findFirst().orElseThrow())).orElseThrow();
  }

  private List<String> runs() throws IOException {
    return read("whatif.jsonl").lines().filter(line -> line.contains("\"type\":\"start\"")).toList();
  }

  private void assertProgramEndedGracefully() throws IOException {
    assertThat(read("out")).containsOnlyOnce("goodbye");
    assertThat(program.info().command()).isEmpty();
    assertThat(read("whatif.jsonl")).as(read("err")).contains("\"type\":\"end\"");
    assertThat(folder.resolve("temporary files")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exec PUPPET serve", "while true; do PUPPET serve; done", "(PUPPET serve &)"})
  void theDurationEndsTheJvm(String script) throws Exception {
    start("--duration 3s", script);
    awaitServing();
    assertThat(whatif.waitFor()).isZero();
    assertProgramEndedGracefully();
  }

  @ParameterizedTest
  @CsvSource({"TERM, PUPPET serve; true", "HUP, PUPPET serve & wait"})
  void aSignalReachesTheJvmUnderAScript(String signal, String script) throws Exception {
    start("", script);
    awaitServing();
    new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + whatif.pid()).start().waitFor();
    assertThat(whatif.waitFor()).isGreaterThan(128);
    assertProgramEndedGracefully();
  }

  @Test
  void aKilledWhatifLeavesNoJvmAndProfilesNoLaterOne() throws Exception {
    start("", "echo \"$JDK_JAVA_OPTIONS\" >kept; PUPPET serve; true");
    awaitServing();
    // The guard hears of the JVM at whatif's next look.
    Thread.sleep(1500);
    whatif.destroyForcibly().waitFor();
    while (program.info().command().isPresent()) {
      Thread.sleep(20);
    }
    assertThat(read("out")).endsWith("goodbye\n");
    assertThatAKeptVariableDoesNothing();
  }

  @Test
  void everyProgramGetsTheOptionsAndNoToolDoes() throws Exception {
    Files.writeString(folder.resolve("whatif.properties"), "seed=41\nmode=method\n");
    start("--seed 42", "echo \"$JDK_JAVA_OPTIONS\" >kept; \"$JAVA\" -version; \"$JAVA\" dev.whatif.cli.Main --version; "
        + "PUPPET exit 0; PUPPET exit 7");
    assertThat(whatif.waitFor()).isEqualTo(7);
    assertThat(read("err")).contains("From whatif.properties: mode.");
    assertThat(runs()).hasSize(2).allSatisfy(run -> assertThat(run).contains("Puppet", "\"seed\":42", "\"mode\":\"method\""));
    assertThat(read("kept")).endsWith(" -Dusers=own\n");
    assertThatAKeptVariableDoesNothing();
  }

  /** As a daemon might use it. */
  private void assertThatAKeptVariableDoesNothing() throws Exception {
    String profile = read("whatif.jsonl");
    Process later = shell(List.of(), "JDK_JAVA_OPTIONS=$(cat kept) PUPPET exit 0 </dev/null").redirectErrorStream(true).start();
    assertThat(new String(later.getInputStream().readAllBytes())).contains("-javaagent", "[exit, 0]").doesNotContain("whatif:");
    assertThat(read("whatif.jsonl")).isEqualTo(profile);
  }

  @ParameterizedTest
  @CsvSource({"JDK_JAVA_OPTIONS= PUPPET exit 0, 0, pass -javaagent:", "exit 3, 3, before it had started the program's JVM"})
  void saysWhyNoJvmWasProfiled(String script, int status, String why) throws Exception {
    start("", script);
    assertThat(whatif.waitFor()).isEqualTo(status);
    assertThat(read("err")).contains(why);
  }
}
