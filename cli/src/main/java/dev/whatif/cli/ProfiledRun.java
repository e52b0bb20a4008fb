package dev.whatif.cli;

import dev.whatif.analysis.Result;
import dev.whatif.profile.LaunchFolder;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.SuggestionNotes;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a program under the agent, once or for each run of a batch job, and follows the profile that it writes. */
final class ProfiledRun {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  /** How long past {@code --duration} a build may take to start the program. */
  private static final Duration BUILD_PATIENCE = Duration.ofMinutes(10);

  private final Options options;
  private final JavaCommand java;
  private final Path agent;
  private final String agentArgument;
  private final FollowedProfile profile;
  private @Nullable Roster roster;

  /** Checks all that can be checked before the program starts. */
  ProfiledRun(List<Setting> settings, JavaCommand java, Scratch scratch) throws IOException {
    Options given = Options.of(settings);
    // One run alone would only ever survey, so the agent finds the series that it continues.
    options = meetingIn(scratch, given.runs() > 1 ? given.inSeries() : given, java);
    this.java = java;
    Path jar = Installation.agentJar();
    if (!Files.isRegularFile(jar)) {
      throw new IOException("The agent is missing: whatif needs " + jar + ".");
    }
    profile = new FollowedProfile(options);
    agentArgument = profile.agentArgument(scratch);
    // A daemon can keep an inherited path for days, and no JVM starts if its agent is gone. So such a link is never removed.
    agent = (java.isJava() ? scratch : new Scratch()).plainPathTo(jar, "whatif-agent.jar");
  }

  /** The JVMs under a script form a group if they run at the same time. One that is alone is profiled as ever. */
  private static Options meetingIn(Scratch scratch, Options given, JavaCommand java) throws IOException {
    boolean single = java.isJava() || !Signals.EXIST || given.mayHaveCompany() || given.runs() > 0 || given.suggest();
    return single ? given : given.with(List.of(new Setting(Option.GROUP, LaunchFolder.PREFIX + scratch.folder())));
  }

  /** Returns the program's exit status, or 0 if whatif stopped it and it ended cleanly. */
  int run(Launcher launcher, Redirect output) throws IOException, InterruptedException {
    boolean live = Terminal.showsStatus();
    int status = 0;
    for (int run = 1; run <= Math.max(1, options.runs()); run++) {
      String label = options.runs() > 0 ? "run " + run + " of " + options.runs() + ", " : "";
      List<String> command = java.isJava() ? java.withJvmOption("-javaagent:" + agent + "=" + agentArgument) : java.words();
      roster = java.isJava() ? null : new Roster(agent, agentArgument);
      try (Roster jvms = roster; Child child = launcher.start(command, jvms, output)) {
        status = watch(child, live, label);
      } finally {
        if (live) {
          Terminal.status("");
        }
      }
      profile.follow();
      if (status != 0 && run < options.runs() && !launcher.wasSignalled()) {
        Terminal.say("Run " + run + " of " + options.runs() + " ended with exit status " + status + ", so no more were started.");
      }
      if (status != 0 || !profile.hasOwnRun() || launcher.wasSignalled() || (options.untilSettled() && isSettled())) {
        break;
      }
    }
    if (!profile.hasOwnRun() && !profile.isUnreadable()) {
      Terminal.say("The agent wrote nothing: " + whyNothing(status));
    }
    return status;
  }

  private int watch(Child child, boolean live, String label) throws IOException, InterruptedException {
    boolean stopsWithAgent = options.untilSettled() && options.runs() == 0;
    long limit = options.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    long tick = live || stopsWithAgent ? SECOND : Long.MAX_VALUE;
    if (endsInBuild(child, options.duration().map(time -> time.plus(BUILD_PATIENCE).toNanos()).orElse(limit))) {
      return child.exitStatus();
    }
    long start = System.nanoTime();
    while (true) {
      if (live) {
        Terminal.status("whatif: " + label + profile.standing());
      }
      if (child.endsWithin(Math.min(tick, limit - (System.nanoTime() - start)))) {
        return child.exitStatus();
      }
      profile.follow();
      // Under a script, the agent that finished may have been that of a short step before the program.
      if (System.nanoTime() - start >= limit || (stopsWithAgent && profile.agentFinished() && (java.isJava() || isSettled()))) {
        return child.stop();
      }
    }
  }

  /** Waits for the program's first JVM, so that the time to build it does not count towards the duration. */
  private static boolean endsInBuild(Child child, long patience) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!child.hasStarted()) {
      if (System.nanoTime() - start > patience) {
        Terminal.say("The command has still not started the program's JVM, so it is stopped.");
        child.stop();
        return true;
      }
      if (child.endsWithin(SECOND / 10)) {
        return true;
      }
    }
    return false;
  }

  private boolean isSettled() {
    Result result = findings().result();
    return options.suggest() ? result.notes().stream().anyMatch(note -> note.startsWith(SuggestionNotes.SETTLED))
        : result.settled();
  }

  private String whyNothing(int status) {
    if (roster != null && !roster.hasSeenProgram()) {
      return roster.whyEmpty(status);
    }
    if (status > 128) {
      return "signal " + (status - 128) + " ended the program before the agent had started.";
    }
    if (status != 0) {
      return "java ended with exit status " + status + " before the agent had started. Its own message, above, should say why. "
          + "whatif needs JDK 17 or later.";
    }
    return "the program ended before the agent had started, or the agent turned itself off and said why above.";
  }

  /** Whether the agent wrote anything. */
  boolean hasFindings() {
    return profile.hasOwnRun();
  }

  /** What the whole profile says, earlier runs included. */
  Findings findings() {
    return profile.findings();
  }

  Path file() {
    return options.output();
  }
}
