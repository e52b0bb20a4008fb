package dev.whatif.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import unmarked.JettyShop;
import unmarked.NettyShop;
import unmarked.OldServlet;
import unmarked.Orders;
import unmarked.Phases;

/** Has the shipped command and agent find progress points. Runs last until the profile shows what they wait for. */
@Timeout(60)
class SuggestIT {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final String CHOSEN = " (chosen automatically)";

  @TempDir
  private Path folder;
  private Process whatif;

  @AfterEach
  void leaveNoProcess() {
    whatif.descendants().forEach(ProcessHandle::destroyForcibly);
    whatif.destroyForcibly();
  }

  /** The program gets only the libraries whose paths match. */
  private void start(String arguments, Class<?> main, String libraries) throws IOException {
    String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(Pattern.compile("test-classes|" + libraries).asPredicate()).collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1", "-jar", TARGET + "/whatif.jar"));
    command.addAll(List.of(arguments.split(" ")));
    command.addAll(List.of("--", JAVA, "-XX:TieredStopAtLevel=1", "-cp", classPath, main.getName()));
    whatif = new ProcessBuilder(command).directory(folder.toFile()).redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile()).start();
  }

  private String read(String file) throws IOException {
    return Files.exists(folder.resolve(file)) ? Files.readString(folder.resolve(file)) : "";
  }

  private void awaitInProfile(String text) throws Exception {
    while (!read("whatif.jsonl").contains(text)) {
      assertThat(whatif.isAlive()).as(read("err")).isTrue();
      Thread.sleep(100);
    }
  }

  private String report() throws Exception {
    whatif.destroy();
    whatif.waitFor();
    assertThat(read("err")).doesNotContain("stopped profiling", "matches nothing", "No progress point was reached");
    return read("err");
  }

  @Test
  void suggestsALoopsOutermostMethodAndDoubtsTheBackground() throws Exception {
    start("suggest --duration 6s", Orders.class, "no library");
    assertThat(whatif.waitFor()).isZero();
    List<String> lines = read("out").lines().toList();
    assertThat(lines).as(read("err")).startsWith("goodbye").hasSizeGreaterThan(2);
    assertThat(lines.get(1)).matches("--progress unmarked.Orders#serve +# [\\d,]+/s, \\d+% of the CPU time");
    assertThat(lines).anyMatch(line -> line.matches(".*#sweep .*a timer starts it"))
        .anyMatch(line -> line.matches(".*#poll .*idle poll"))
        .noneMatch(line -> line.matches(".*#(main|pollForEver) .*"));
    assertThat(folder.resolve("whatif.jsonl")).doesNotExist();
  }

  @Test
  void runChoosesAPointUntilTheProgramReachesItsOwn() throws Exception {
    start("run --mode method", Orders.class, "progress-points");
    awaitInProfile(CHOSEN);
    Files.createFile(folder.resolve("mark"));
    awaitInProfile("\"served\"");
    assertThat(report()).contains("whatif chose unmarked.Orders#serve", "--progress unmarked.Orders#sweep", "of its own",
        "served").doesNotContain(CHOSEN);
  }

  @Test
  void runChoosesAgainWhenTheWorkMovesOn() throws Exception {
    start("run --mode method", Phases.class, "no library");
    awaitInProfile("#load" + CHOSEN);
    Files.createFile(folder.resolve("serve"));
    awaitInProfile("#serve" + CHOSEN);
    assertThat(report()).contains("moved away from unmarked.Phases#load", "#serve" + CHOSEN).doesNotContain("#load" + CHOSEN)
        .containsPattern("unmarked.Phases#loop +\\S+ CPU");
  }

  @Test
  void runKnowsJettyAndItsServlets() throws Exception {
    start("run --mode method", JettyShop.class, "jetty|jakarta|slf4j");
    awaitInProfile("Server#handle" + CHOSEN);
    assertThat(report()).contains("whatif chose org.eclipse.jetty.server.Server#handle",
        "--progress 'jakarta.servlet.http.HttpServlet#service(ServletRequest,ServletResponse)'");
  }

  @Test
  void runKnowsJavaxServletsOnTheTimerBackend() throws Exception {
    start("run --backend timer", OldServlet.class, "javax");
    awaitInProfile("whatif chose");
    assertThat(report()).contains("whatif chose javax.servlet.http.HttpServlet#service(");
  }

  @Test
  void runKnowsNetty() throws Exception {
    start("run --mode method", NettyShop.class, "netty");
    awaitInProfile("chose io.netty.handler.codec.http.HttpResponseEncoder#encodeInitialLine");
    assertThat(report()).contains("counts Netty HTTP responses");
  }
}
