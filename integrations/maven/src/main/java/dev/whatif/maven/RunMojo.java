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
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Compiles the project, runs its main class under {@code whatif run} in a JVM of its own, and writes the report. */
@Mojo(name = "run", requiresDependencyResolution = ResolutionScope.RUNTIME)
@Execute(phase = LifecyclePhase.PROCESS_CLASSES)
@SuppressWarnings("NullAway.Init")
public final class RunMojo extends WhatifMojo {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String NAME_IT = "Name the class to run with -Dwhatif.mainClass. ";
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");

  /** The class to run. Default: {@code exec.mainClass}, {@code start-class}, or the build's one class with a main method. */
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
      passOver();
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

  /** Null for a module that does not hold the build's one program. */
  private @Nullable String mainClass() throws IOException {
    String named = namedMainClass();
    if (named != null) {
      Path file = Path.of(project.getBuild().getOutputDirectory(), named.replace('.', '/') + ".class");
      return session.getProjects().size() == 1 || Files.exists(file) ? named : null;
    }
    if (mainClassesOf(project).isEmpty() || session.getProjects().stream().anyMatch(this::namesMainClass)) {
      return null;
    }
    // A library's main method may be a tool that must not run unasked.
    List<String> found = new ArrayList<>();
    for (MavenProject module : session.getProjects()) {
      found.addAll(mainClassesOf(module));
    }
    if (found.size() > 1) {
      throw new BadInputException(NAME_IT + "These have a main method: " + String.join(", ", found));
    }
    return found.get(0);
  }

  private @Nullable String namedMainClass() {
    return mainClass != null ? mainClass : mainClassProperty(project);
  }

  private @Nullable String mainClassProperty(MavenProject module) {
    return Stream.of("whatif.mainClass", "exec.mainClass", "start-class")
        .map(name -> session.getUserProperties().getProperty(name, module.getProperties().getProperty(name)))
        .filter(Objects::nonNull).findFirst().orElse(null);
  }

  private boolean namesMainClass(MavenProject module) {
    Plugin plugin = module.getPlugin(execution.getPlugin().getKey());
    return mainClassProperty(module) != null
        || (plugin != null && plugin.getConfiguration() instanceof Xpp3Dom elements && elements.getChild("mainClass") != null);
  }

  private static List<String> mainClassesOf(MavenProject module) throws IOException {
    return new ProjectCode(module.getCompileSourceRoots().stream().map(Path::of).toList()).mainClasses();
  }

  /** A build in which every module is passed over has run nothing, and fails. */
  private void passOver() {
    Map<String, Object> passedOver =
        session.getPluginContext(execution.getMojoDescriptor().getPluginDescriptor(), session.getTopLevelProject());
    passedOver.put(project.getId(), true);
    if (session.getProjects().stream().map(MavenProject::getId).allMatch(passedOver::containsKey)) {
      String named = namedMainClass();
      throw new BadInputException(NAME_IT + (session.getProjects().stream().anyMatch(this::namesMainClass)
          ? "No module holds " + (named == null ? "the class that it names" : named) + "."
          : "No Java source has a main method."));
    }
    getLog().info("Skipping this module, which has no program to run.");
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
