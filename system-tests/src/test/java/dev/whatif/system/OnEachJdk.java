package dev.whatif.system;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a class's tests on the JDK that runs Maven, and on each whose home is in the path list {@code -Dwhatif.jdks}. */
@ParameterizedClass
@MethodSource("dev.whatif.system.OnEachJdk#homes")
abstract class OnEachJdk {
  /** The options that profile {@link shop.Clerk} with no need for a survey. */
  static final String CLERK = "progress=shop.Clerk#serve,target=shop.Clerk#serve";

  @Parameter String home;
  @TempDir Path folder;
  private final List<Jvm> started = new ArrayList<>();

  static Stream<String> homes() {
    String homes = System.getProperty("java.home") + File.pathSeparator + System.getProperty("whatif.jdks", "");
    return Stream.of(homes.split(File.pathSeparator));
  }

  @AfterEach
  void leaveNoProcess() {
    started.forEach(Jvm::close);
  }

  /** The words that start a JVM whose temporary files go to {@link #temporary}. */
  List<String> javaCommand(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(home + "/bin/java", "-Djava.io.tmpdir=" + temporary()));
    command.addAll(List.of(arguments));
    return command;
  }

  Path temporary() throws IOException {
    return Files.createDirectories(folder.resolve("tmp"));
  }

  Jvm start(ProcessBuilder builder) throws IOException {
    builder.environment().put("LC_ALL", "C.UTF-8");
    Jvm jvm = new Jvm(folder, builder);
    started.add(jvm);
    return jvm;
  }

  Jvm java(String... arguments) throws IOException {
    return start(new ProcessBuilder(javaCommand(arguments)));
  }

  /** Starts {@code whatif run} with options that hold no spaces. */
  Jvm run(String options, String... javaArguments) throws IOException {
    List<String> command = javaCommand("-XX:TieredStopAtLevel=1", "-jar", Jvm.AGENT_JAR.resolveSibling("whatif.jar").toString());
    command.addAll(List.of(("run " + options + " --").split(" +")));
    command.addAll(javaCommand(javaArguments));
    return start(new ProcessBuilder(command));
  }
}
