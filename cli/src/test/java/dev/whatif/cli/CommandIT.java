package dev.whatif.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the shipped jar. {@link Puppet} stands in for the agent, so that no result depends on timing. */
@Timeout(90)
class CommandIT {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path SHIPPED = Path.of("target", "whatif.jar").toAbsolutePath();

  private static Path installed;

  @TempDir
  private Path folder;
  private Path jar = installed;
  /** Shell code that starts the script as "$@", or null to start the jar. */
  private String shell;
  private Process whatif;

  private record Outcome(int status, String out, String err) {}

  @BeforeAll
  static void install(@TempDir Path home) throws IOException {
    installed = Files.copy(SHIPPED, Files.createDirectory(home.resolve("odd, = name")).resolve("whatif.jar"));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Puppet.class.getName());
    new JarOutputStream(Files.newOutputStream(installed.resolveSibling("whatif-agent.jar")), manifest).close();
  }

  @AfterEach
  void leaveNoProcess() {
    if (whatif != null) {
      whatif.descendants().forEach(ProcessHandle::destroyForcibly);
      whatif.destroyForcibly();
    }
  }

  /** JAVA stands for the launcher with a class path, and PUPPET for the main class. */
  private void start(String arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1", "-Dwhatif.graceSeconds=5",
        "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")), "-jar", jar.toString()));
    if (shell != null) {
      command = new ArrayList<>(List.of("env", "JAVA_HOME=" + System.getProperty("java.home"), "WHATIF_LIB=" + jar.getParent(),
          "TMPDIR=" + folder.resolve("tmp"), "sh", "-c", shell, "sh", "sh", Path.of("src/main/bin/whatif").toRealPath() + ""));
    }
    for (String word : arguments.split(" ")) {
      command.addAll(switch (word) {
        case "JAVA" -> List.of(JAVA, "-cp", SHIPPED.resolveSibling("test-classes") + ":" + SHIPPED);
        case "PUPPET" -> List.of(Puppet.class.getName());
        default -> List.of(word);
      });
    }
    whatif = new ProcessBuilder(command).directory(folder.toFile()).redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile()).start();
  }

  private Outcome finish() throws Exception {
    whatif.getOutputStream().close();
    Outcome outcome =
        new Outcome(whatif.waitFor(), Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    assertThat(outcome.err()).doesNotContain("\tat dev.whatif", "Internal error", "\u001b");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    return outcome;
  }

  private Outcome whatif(String arguments) throws Exception {
    start(arguments);
    return finish();
  }

  private void awaitIn(String file, String text) throws Exception {
    while (!Files.readString(folder.resolve(file)).contains(text)) {
      Thread.sleep(20);
    }
  }

  private ProcessHandle awaitServing() throws Exception {
    awaitIn("out", "\n");
    return ProcessHandle.of(Long.parseLong(Files.readAllLines(folder.resolve("out")).get(0))).orElseThrow();
  }

  @Test
  void version() throws Exception {
    assertThat(whatif("--version").out()).matches("whatif \\d\\S+\n");
  }

  @Test
  void passesStreamsArgumentsAndStatusThroughAndReports() throws Exception {
    Files.writeString(folder.resolve("words"), "expanded");
    start("run --progress A#b(int,long) --progress=A:1 -o a,b=c%20 -- env JAVA -Dexperiments=20 PUPPET exit 7 @words -- --help");
    whatif.getOutputStream().write("input".getBytes());
    Outcome run = finish();
    assertThat(run.status()).isEqualTo(7);
    assertThat(run.out()).isEqualTo("[exit, 7, @words, --, --help]input");
    assertThat(run.err()).contains("Cart.java:42", "The points are [A#b(int,long), A:1].");
    Files.writeString(Files.createDirectories(folder.resolve("src/com/acme")).resolve("Cart.java"), "\n".repeat(41) + "sum();");
    assertThat(whatif("report a,b=c%20 --source src").out()).contains("Cart.java:42", "sum();");
    assertThat(whatif("report a,b=c%20 --format json").out()).containsPattern("\"experiments\" ?: ?20");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      run --progres A#b -- JAVA PUPPET exit 0    | --progress
      run --progress A.b -- JAVA PUPPET exit 0   | is not a SPEC
      run -o notes -- JAVA PUPPET exit 0         | not a whatif profile
      run -o no/folder -- JAVA PUPPET exit 0     | Cannot write the profile
      run -o tmp -- JAVA PUPPET exit 0           | not a regular file
      run --source nowhere -- JAVA PUPPET exit 0 | not a folder
      run --duration 1s                          | no program to run
      run -- mvn compile exec:java               | whatif:run
      run -- ./mvnw test -DforkCount=0           | Use -DforkCount=1
      run -- /nowhere/java Main                  | Cannot start
      report                                     | FILE
      report missing                             | missing
      report notes                               | not a whatif profile
      report notes --format xml                  | --format
      report notes -o notes                      | is not overwritten
      diff notes                                 | AFTER
      diff notes notes --format csv              | text, json or markdown
      reprot                                     | report
      """)
  void badInputFailsBeforeTheProgramStarts(String arguments, String why) throws Exception {
    Files.writeString(folder.resolve("notes"), "mine");
    Outcome outcome = whatif(arguments);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(why);
    assertThat(folder.resolve("notes")).hasContent("mine");
  }

  @Test
  void saysWhyTheAgentWroteNothing() throws Exception {
    Outcome run = whatif("run -- JAVA -XX:+NoSuchFlag PUPPET exit 0");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("NoSuchFlag", "The agent wrote nothing: java ended with exit status 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "xx_YY.UTF-8"})
  void theProgramInheritsDescriptorsBytesAndVariables(String locale) throws Exception {
    Files.writeString(folder.resolve("notes"), "mine");
    Path env = Files.writeString(Files.createDirectory(folder.resolve("bin")).resolve("env"),
        "#!/bin/sh\necho \"$*\" >>seen; exec /usr/bin/env \"$@\"");
    assertThat(env.toFile().setExecutable(true)).isTrue();
    shell = "exec env -u LC_ALL -u LC_CTYPE PATH=\"$PWD/bin:$PATH\" 'a.b=secret ${c} #\\_' LANG=" + locale
        + " \"$@\" \"$(printf 'G\\303\\266\\377')\" 9<notes";
    Outcome run = whatif("run -- JAVA PUPPET inherit /dev/fd/9");
    assertThat(run.out()).as(run.err()).isEqualTo("mine 47c3b6ff secret ${c} #\\_ null");
    assertThat(folder.resolve("seen")).content(ISO_8859_1).contains("Puppet").doesNotContain("secret");
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash --posix"})
  void sigquitShowsTheProgramsThreads(String interpreter) throws Exception {
    // JDK 17 starts its children with SIGQUIT blocked.
    shell = "shift; exec env --default-signal=QUIT " + interpreter + " \"$@\"";
    start("run -- JAVA -Dexperiments=20 PUPPET serve");
    ProcessHandle program = awaitServing();
    // A terminal signals whatif's own JVM too.
    long own = whatif.children().filter(child -> !child.equals(program)).findFirst().orElseThrow().pid();
    new ProcessBuilder("sh", "-c", "kill -QUIT " + own + " " + whatif.pid()).start().waitFor();
    awaitIn("out", "Puppet.serve");
    whatif.destroy();
    Outcome run = finish();
    assertThat(run.status()).isEqualTo(128 + 15);
    assertThat(run.out()).containsOnlyOnce("Full thread dump").contains("goodbye");
    assertThat(run.err()).contains("Cart.java:42");
  }

  @Test
  void waitsForAShutdownHookUntilTheUserGivesUp() throws Exception {
    shell = "exec \"$@\"";
    start("run --until-settled -- JAVA -Dfinish=true PUPPET hang");
    ProcessHandle program = awaitServing();
    awaitIn("err", "Waiting up to 300 s");
    assertThat(program.isAlive()).isTrue();
    whatif.destroy();
    assertThat(finish().status()).isEqualTo(128 + 9);
  }

  @Test
  void aRunNeverOverwritesACozProfile() throws Exception {
    Path coz = Files.writeString(folder.resolve("p.coz"), "startup\ttime=1\n");
    Outcome run = whatif("run -o p.coz -- JAVA -Dexperiments=20 PUPPET exit 0");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("is not overwritten");
    assertThat(coz).hasContent("startup\ttime=1");
  }

  @Test
  void anOutputsExtensionChoosesAReportInAnyCase() throws Exception {
    assertThat(whatif("run -o report.html -- JAVA -Dexperiments=20 PUPPET exit 0").status()).isZero();
    assertThat(whatif("report whatif.jsonl -o R.HTM").status()).isZero();
    assertThat(whatif("run -o profile.json -- JAVA PUPPET exit 0").err()).contains("The profile is in profile.json");
    for (String page : List.of("report.html", "R.HTM")) {
      assertThat(Files.readString(folder.resolve(page))).startsWithIgnoringCase("<!doctype html>").contains("Cart.java");
    }
  }

  @Test
  void suggestWatchesUntilTheAgentIsDoneAndIsUndecidedWithNoAnswer() throws Exception {
    Outcome run = whatif("suggest -- JAVA -Dfinish=true PUPPET serve");
    assertThat(run.out()).endsWith("goodbye\n");
    assertThat(run.status()).isEqualTo(3);
  }

  @Test
  void killsAProgramThatWillNotEndAfterTheDuration() throws Exception {
    start("run --duration 5s -- JAVA PUPPET hang");
    ProcessHandle program = awaitServing();
    Outcome run = finish();
    assertThat(run.status()).isEqualTo(128 + 9);
    assertThat(run.err()).contains("was killed");
    assertThat(program.isAlive()).isFalse();
  }

  @Test
  void stopsGracefullyOnceTheAgentHasSettled() throws Exception {
    Outcome run = whatif("run --until-settled -- JAVA -Dfinish=true PUPPET serve");
    assertThat(run.status()).isZero();
    assertThat(run.out()).endsWith("goodbye\n");
  }

  @Test
  void forwardsASignalAndStillReports() throws Exception {
    start("run --runs 3 -- JAVA -Dexperiments=20 PUPPET serve");
    awaitServing();
    whatif.destroy();
    Outcome run = finish();
    assertThat(run.status()).isEqualTo(128 + 15);
    assertThat(run.out()).containsOnlyOnce("goodbye");
    assertThat(run.err()).contains("Cart.java:42");
  }

  @Test
  void leavesNoChildEvenWhenKilled() throws Exception {
    start("run -- JAVA PUPPET serve");
    ProcessHandle program = awaitServing();
    whatif.destroyForcibly();
    // An orphan may stay a zombie, which has no command.
    while (program.info().command().isPresent()) {
      TimeUnit.MILLISECONDS.sleep(20);
    }
    assertThat(Files.readString(folder.resolve("out"))).endsWith("goodbye\n");
  }

  @Test
  void repeatsABatchJobUntilARunFails() throws Exception {
    assertThat(whatif("run --runs 3 -- JAVA PUPPET exit 0").out()).isEqualTo("[exit, 0]".repeat(3));
    Outcome failing = whatif("run --runs 3 -- JAVA PUPPET exit 4");
    assertThat(failing.status()).isEqualTo(4);
    assertThat(failing.out()).isEqualTo("[exit, 4]");
    assertThat(failing.err()).contains("Run 1 of 3");
  }

  @ParameterizedTest
  @CsvSource({"30, 50, 0, passed", "30, 10, 1, failed", "0, 50, 3, undecided"})
  void verifyEndsWithItsVerdict(int experiments, int delay, int status, String verdict) throws Exception {
    Outcome run = whatif("verify -- JAVA -Dexperiments=" + experiments + " -Ddelay=" + delay + " PUPPET exit 0");
    assertThat(run.err().lines().toList()).last().asString().contains(verdict);
    assertThat(run.status()).isEqualTo(status);
    assertThat(folder.resolve("whatif.jsonl")).doesNotExist();
  }

  @Test
  void theRealAgentIsShippedBesideTheJarAndStarts() throws Exception {
    try (ZipFile zip = new ZipFile(SHIPPED.toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName)).noneMatch(name -> name.matches("(dev/whatif/agent|whatif-private)/.*"));
    }
    jar = SHIPPED;
    Outcome run = whatif("run --seed 12345 --backend timer --progress Puppet#sleep -- JAVA PUPPET exit 0");
    assertThat(run.status()).isZero();
    assertThat(Files.readString(folder.resolve("whatif.jsonl"))).as(run.err()).contains("\"seed\":12345");
  }
}
