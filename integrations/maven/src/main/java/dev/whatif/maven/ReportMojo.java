package dev.whatif.maven;

import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.report.Profile;
import dev.whatif.report.Sources;
import dev.whatif.report.TextReport;
import dev.whatif.report.TextStyle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints the ranking from the project's profile, and writes it as HTML and JSON. */
@Mojo(name = "report", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class ReportMojo extends WhatifMojo {
  private static final String NO_AGENT = "If tests ran, they had no agent. "
      + "It takes whatif:prepare-agent, a forkCount above 0, and @{argLine} in any <argLine> of Surefire's.";

  @Override
  void perform(List<Setting> settings) throws IOException {
    Path file = Options.of(settings).output();
    if (Files.exists(file)) {
      Profile profile = Profile.read(List.of(file));
      StringBuilder text = new StringBuilder();
      TextReport.write(profile, Sources.under(sources()), TextStyle.PLAIN, text);
      text.toString().lines().forEach(getLog()::info);
      writeReport(profile);
      if (Files.getLastModifiedTime(file).toInstant().isBefore(session.getStartTime().toInstant())) {
        getLog().warn("This build added nothing to the profile, so the report is of earlier runs. " + NO_AGENT);
      }
    } else if (!project.getPackaging().equals("pom")) {
      getLog().warn("There is no profile to report on: " + file + " does not exist. " + NO_AGENT);
    }
  }
}
