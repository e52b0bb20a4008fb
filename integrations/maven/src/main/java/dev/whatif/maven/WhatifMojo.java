package dev.whatif.maven;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.OptionsFile;
import dev.whatif.report.HtmlReport;
import dev.whatif.report.JsonReport;
import dev.whatif.report.Profile;
import dev.whatif.report.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What the goals share: whatif's options, as the command line, the POM, the file and the project give them. */
@SuppressWarnings("NullAway.Init")
public abstract class WhatifMojo extends AbstractMojo {
  private static final String PREFIX = "whatif.";
  /** Properties with the prefix that are not options. */
  private static final Set<String> PARAMETERS = Set.of("skip", "mainClass", "args", "jvmArgs", "propertyName", "reportDirectory",
      "version");

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  MojoExecution execution;

  /**
   * The options of {@code whatif run}, each as an element of its name. {@code -Dwhatif.NAME=VALUE} overrides one, and they
   * override those in {@code whatif.properties}.
   */
  @Parameter
  private @Nullable PlexusConfiguration options;

  /** Where the report goes, as {@code index.html} and {@code whatif.json}. */
  @Parameter(property = "whatif.reportDirectory", defaultValue = "${project.build.directory}/site/whatif")
  private File reportDirectory;

  /** Does nothing. */
  @Parameter(property = "whatif.skip")
  private boolean skip;

  WhatifMojo() {}

  abstract void perform(List<Setting> settings) throws IOException, InterruptedException, MojoFailureException;

  /** Called in place of {@link #perform}. */
  void skipped() {}

  @Override
  public final void execute() throws MojoFailureException {
    try {
      if (skip) {
        getLog().info("Skipping whatif.");
        skipped();
      } else {
        perform(settings());
      }
    } catch (BadInputException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoFailureException("Cannot read or write a file: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoFailureException("whatif was interrupted.", e);
    }
  }

  private List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    layers().forEach(layer -> settings.addAll(layer.notOverriddenBy(settings)));
    if (settings.stream().noneMatch(setting -> setting.option() == Option.OUTPUT)) {
      settings.add(new Setting(Option.OUTPUT, Path.of(project.getBuild().getDirectory(), "whatif.jsonl").toString()));
    }
    return settings;
  }

  /** The strongest first. */
  private List<OptionsFile> layers() {
    List<Map.Entry<String, String>> typed = new ArrayList<>();
    for (String name : new TreeSet<>(session.getUserProperties().stringPropertyNames())) {
      if (name.startsWith(PREFIX) && !PARAMETERS.contains(name.substring(PREFIX.length()))) {
        typed.add(Map.entry(name.substring(PREFIX.length()), session.getUserProperties().getProperty(name)));
      }
    }
    refuseMisplacedOptions(execution.getPlugin().getConfiguration());
    execution.getPlugin().getExecutions().forEach(each -> refuseMisplacedOptions(each.getConfiguration()));
    List<Map.Entry<String, String>> inPom = new ArrayList<>();
    for (PlexusConfiguration element : options == null ? new PlexusConfiguration[0] : options.getChildren()) {
      if (element.getChildCount() > 0) {
        throw new BadInputException("<options>: <" + element.getName() + "> takes text. Repeat it for more values.");
      }
      inPom.add(Map.entry(element.getName(), element.getValue("")));
    }
    Path module = project.getBasedir().toPath();
    return List.of(OptionsFile.of(module, "-Dwhatif.*", typed), OptionsFile.of(module, "<options>", inPom),
        OptionsFile.in(module), OptionsFile.in(Path.of(session.getExecutionRootDirectory())));
  }

  /** Maven would pass over them in silence. */
  private static void refuseMisplacedOptions(@Nullable Object configuration) {
    for (Option option : Option.values()) {
      if (configuration instanceof Xpp3Dom elements && elements.getChild(option.key()) != null) {
        throw new BadInputException("<" + option.key() + "> belongs inside <options>.");
      }
    }
  }

  /** The code of this module, and of those in the build that it depends on. */
  ProjectCode code() {
    List<MavenProject> modules = new ArrayList<>(List.of(project));
    modules.addAll(session.getProjectDependencyGraph().getUpstreamProjects(project, true));
    return new ProjectCode(modules.stream().flatMap(module -> module.getCompileSourceRoots().stream()).map(Path::of).toList());
  }

  /** Adds the project's packages as the scope unless there is one, and makes the profile's folder. */
  List<Setting> forProfiling(List<Setting> given) throws IOException {
    List<Setting> settings = new ArrayList<>(given);
    Options checked = Options.of(settings);
    if (checked.scope().isEmpty()) {
      code().packages().forEach(name -> settings.add(new Setting(Option.SCOPE, name)));
    }
    Files.createDirectories(checked.output().getParent());
    return settings;
  }

  List<Path> sources() {
    List<Path> folders = new ArrayList<>(code().roots());
    project.getTestCompileSourceRoots().forEach(root -> folders.add(Path.of(root)));
    // Kotlin's and Scala's plugins name their folders only while they run.
    folders.add(project.getBasedir().toPath());
    layers().forEach(layer -> folders.addAll(layer.sources()));
    return folders.stream().filter(Files::exists).distinct().toList();
  }

  void writeReport(Profile profile) throws IOException {
    StringBuilder page = new StringBuilder();
    StringBuilder json = new StringBuilder();
    HtmlReport.write(profile, Sources.under(sources()), page);
    JsonReport.write(profile, json);
    Path folder = Files.createDirectories(reportDirectory.toPath());
    Files.writeString(folder.resolve("whatif.json"), json);
    getLog().info("The report is in " + Files.writeString(folder.resolve("index.html"), page));
  }
}
