package dev.whatif.maven;

import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Adds the agent to a property that holds JVM options, so that Surefire and Failsafe profile the tests. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
@SuppressWarnings("NullAway.Init")
public final class PrepareAgentMojo extends WhatifMojo {
  private static final String EARLIER_AGENT = "\"-javaagent:[^\"]*whatif-agent[^\"]*\" ?";

  /** The property to add the agent to. */
  @Parameter(property = "whatif.propertyName", defaultValue = "argLine")
  private String propertyName;

  @Override
  void perform(List<Setting> settings) throws IOException {
    File agent = Objects.requireNonNull(
        execution.getMojoDescriptor().getPluginDescriptor().getArtifactMap().get("dev.whatif:whatif-agent")).getFile();
    // Quoted, since Surefire splits the line at spaces. The goal runs twice when it is both bound and named.
    String line = "\"-javaagent:" + agent + "=" + Options.of(forProfiling(settings)).toAgentArgument() + "\" "
        + project.getProperties().getProperty(propertyName, "").replaceFirst(EARLIER_AGENT, "");
    project.getProperties().setProperty(propertyName, line.strip());
    getLog().info(propertyName + " set to " + line.strip());
    if (session.getUserProperties().containsKey(propertyName)) {
      getLog().warn("-D" + propertyName + " on the command line replaces it, so the tests get no agent.");
    }
  }

  /** An argLine that refers to the property must still work. */
  @Override
  void skipped() {
    project.getProperties().putIfAbsent(propertyName, "");
  }
}
