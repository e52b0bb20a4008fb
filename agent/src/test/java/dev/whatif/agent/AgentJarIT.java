package dev.whatif.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the packaging alone, with a stand-in for the runtime's entry point. */
class AgentJarIT {
  private static final Path JAR = Path.of("target/whatif-agent.jar");
  private static final String PROGRAM = """
      package shop;
      public class Main {
        public static void main(String[] args) {
          Module base = Object.class.getModule();
          System.out.println("hooks " + sees("java.lang.WhatifHooks") + ", libraries " + sees("org.agrona.BitUtil")
              + ", JDK open " + base.isOpen("java.lang", Main.class.getModule()));
        }
        static boolean sees(String name) {
          try {
            return Class.forName(name) != null;
          } catch (ClassNotFoundException e) {
            return false;
          }
        }
      }
      """;
  private static final String PROGRAM_OUTPUT = "hooks true, libraries false, JDK open false";

  @TempDir static Path temp;
  private static String agent;
  private static String classes;

  @BeforeAll
  static void prepare() throws IOException {
    Path copy = Files.copy(JAR, Files.createDirectory(temp.resolve("a b, c")).resolve("agent.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(copy)) {
      Files.copy(Path.of("target/test-classes/dev/whatif/runtime/WhatifRuntime.class"),
          jar.getPath("whatif-private/dev/whatif/runtime/WhatifRuntime.classdata"), StandardCopyOption.REPLACE_EXISTING);
    }
    agent = "-javaagent:" + copy;
    classes = temp.resolve("classes").toString();
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-d", classes,
        Files.writeString(temp.resolve("Main.java"), PROGRAM).toString(),
        Files.writeString(temp.resolve("module-info.java"), "module shop {}").toString())).isZero();
  }

  @Test
  void onlyThePremainIsOnTheClassPath() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      List<String> files = jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
      assertThat(files).filteredOn(name -> !name.startsWith("whatif-private/") || name.endsWith(".class"))
          .allMatch(name -> name.startsWith("dev/whatif/agent/") || name.equals("META-INF/MANIFEST.MF"));
      assertThat(files).noneMatch(name -> name.contains("DontInline") || name.contains("module-info"));
    }
  }

  @Test
  void java9CanLoadTheEntryPoints() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> entry.getName().endsWith(".class"))).isNotEmpty().allSatisfy(entry ->
          assertThat(jar.getInputStream(entry).readAllBytes()[7]).as("the version of %s", entry).isEqualTo((byte) 53));
    }
  }

  @Test
  void startsTheRuntimeOutOfTheProgramsSight() throws Exception {
    assertThat(java(agent + "=a=1,b", "-cp", classes, "shop.Main"))
        .containsExactly("runtime a=1,b true true true", PROGRAM_OUTPUT);
  }

  @Test
  void startsOnTheModulePath() throws Exception {
    assertThat(java(agent, "-p", classes, "-m", "shop/shop.Main")).containsExactly("runtime null true true true", PROGRAM_OUTPUT);
  }

  @Test
  void namesAMissingModule() throws Exception {
    Path image = temp.resolve("image");
    Optional<ToolProvider> jlink = ToolProvider.findFirst("jlink");
    assumeTrue(jlink.isPresent()
        && jlink.get().run(System.out, System.err, "--add-modules", "java.instrument", "--output", image.toString()) == 0);
    assertThat(run(image, agent, "-cp", classes, "shop.Main")).satisfiesExactly(
        line -> assertThat(line).startsWith("whatif: ").contains("lacks the module jdk.management"),
        line -> assertThat(line).startsWith("hooks false"));
  }

  @Test
  void startsOnceWhenGivenTwice() throws Exception {
    assertThat(java(agent + "=1", agent + "=2", "-cp", classes, "shop.Main")).containsExactly("runtime 1 true true true",
        "whatif: the agent was given twice; only the first and its options count", PROGRAM_OUTPUT);
  }

  @Test
  void failsInOneLineAndLetsTheProgramRun() throws Exception {
    assertThat(java(agent + "=fail", "-cp", classes, "shop.Main"))
        .containsExactly("whatif: cannot start, so the program runs unprofiled: first second", PROGRAM_OUTPUT);
  }

  private static List<String> java(String... arguments) throws IOException, InterruptedException {
    return run(Path.of(System.getProperty("java.home")), arguments);
  }

  private static List<String> run(Path javaHome, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(javaHome.resolve("bin/java").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as("%s", lines).isZero();
    return lines;
  }
}
