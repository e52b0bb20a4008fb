package dev.whatif.maven;

import static java.util.stream.Collectors.joining;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.report.Profile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Compiles the project, runs its main class under {@code whatif run} in a JVM of its own, and writes the report. */
@Mojo(name = "run", requiresDependencyResolution = ResolutionScope.RUNTIME)
@Execute(phase = LifecyclePhase.PROCESS_CLASSES)
@SuppressWarnings("NullAway.Init")
public final class RunMojo extends WhatifMojo {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");

  /** The class to run. Default: {@code exec.mainClass}, {@code start-class}, or the one class that has a main method. */
  @Parameter(property = "whatif.mainClass")
  private @Nullable String mainClass;

  /** The program's arguments, with spaces between them. Quote one that holds a space. */
  @Parameter(property = "whatif.args")
  private @Nullable String args;

  /** Options for the program's JVM, written like the arguments. */
  @Parameter(property = "whatif.jvmArgs")
  private @Nullable String jvmArgs;

  @Parameter(defaultValue = "${project.runtimeClasspathElements}", readonly = true)
  private List<String> classPath;

  @Override
  void perform(List<Setting> given) throws IOException, InterruptedException, MojoFailureException {
    String main = mainClass();
    if (main == null) {
      getLog().info("Skipping this module, which has no program to run.");
      return;
    }
    List<Setting> settings = forProfiling(given);
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1", "-cp", whatifClassPath(),
        "dev.whatif.cli.Main", "run"));
    settings.forEach(setting -> command.add("--" + setting.option().key() + "=" + setting.value()));
    sources().forEach(folder -> command.add("--source=" + folder));
    command.addAll(List.of("--", JAVA));
    command.addAll(words(jvmArgs));
    command.addAll(List.of("@" + classPathFile(), main));
    command.addAll(words(args));
    int status = run(command);
    if (status != 0) {
      throw new MojoFailureException("whatif run ended with exit status " + status + ". The reason is above.");
    }
    writeReport(Profile.read(List.of(Options.of(settings).output())));
  }

  private int run(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.getBasedir()).inheritIO();
    // As bin/whatif does: these are for the program, and not for whatif's own JVM.
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      builder.environment().put("WHATIF_USER_" + name, Objects.requireNonNullElse(builder.environment().remove(name), ""));
    }
    Process whatif = builder.start();
    // If Maven is stopped, the program stops too, and the ranking is printed before the prompt returns.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      whatif.destroy();
      whatif.onExit().join();
    }));
    return whatif.waitFor();
  }

  /** Null for a module of a larger build that does not hold the class. */
  private @Nullable String mainClass() throws IOException {
    boolean alone = session.getProjects().size() == 1;
    String named = Stream.of(mainClass, property("exec.mainClass"), property("start-class")).filter(Objects::nonNull).findFirst()
        .orElse(null);
    if (named != null) {
      return alone || Files.exists(Path.of(project.getBuild().getOutputDirectory(), named.replace('.', '/') + ".class")) ? named
          : null;
    }
    List<String> found = new ProjectCode(project.getCompileSourceRoots().stream().map(Path::of).toList()).mainClasses();
    if (found.size() > 1 || (found.isEmpty() && alone)) {
      throw new BadInputException("Name the class to run with -Dwhatif.mainClass. "
          + (found.isEmpty() ? "No Java source has a main method." : "These have a main method: " + String.join(", ", found)));
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private @Nullable String property(String name) {
    return session.getUserProperties().getProperty(name, project.getProperties().getProperty(name));
  }

  private String whatifClassPath() {
    return execution.getMojoDescriptor().getPluginDescriptor().getArtifacts().stream()
        .map(artifact -> artifact.getFile().toString()).collect(joining(File.pathSeparator));
  }

  /** A class path can be longer than a command line may be. */
  private Path classPathFile() throws IOException {
    String quoted = String.join(File.pathSeparator, classPath).replace("\\", "\\\\").replace("\"", "\\\"");
    Path folder = Files.createDirectories(Path.of(project.getBuild().getDirectory()));
    return Files.writeString(folder.resolve("whatif.args"), "-cp \"" + quoted + '"',
        Charset.forName(System.getProperty("native.encoding")));
  }

  static List<String> words(@Nullable String line) {
    return WORD.matcher(line == null ? "" : line).results().map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
        .toList();
  }
}
