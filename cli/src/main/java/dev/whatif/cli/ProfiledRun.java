package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import java.io.EOFException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
  private final ProfileReader profile;
  private final Findings findings = new Findings();
  private final Set<String> ownRuns = new HashSet<>();
  private long experiments;
  private boolean agentFinished;
  private boolean unreadable;
  private @Nullable Roster roster;

  /** Checks all that can be checked before the program starts. */
  ProfiledRun(List<Setting> settings, JavaCommand java, Scratch scratch) throws IOException {
    options = Options.of(settings);
    this.java = java;
    Path jar = Installation.agentJar();
    if (!Files.isRegularFile(jar)) {
      throw new IOException("The agent is missing: whatif needs " + jar + ".");
    }
    profile = new ProfileReader(options.output());
    prepareProfile();
    List<Setting> forAgent = new ArrayList<>(settings);
    forAgent.removeIf(setting -> setting.option() == Option.OUTPUT || setting.option() == Option.SEED);
    forAgent.add(new Setting(Option.OUTPUT, scratch.plainPathTo(options.output(), "output.jsonl").toString()));
    // The seed also tells this run's entries from those of another that shares the file.
    forAgent.add(new Setting(Option.SEED, Long.toString(options.seed())));
    agentArgument = Options.of(forAgent).toAgentArgument();
    // A daemon can keep an inherited path for days, and no JVM starts if its agent is gone. So such a link is never removed.
    agent = (java.isJava() ? scratch : new Scratch()).plainPathTo(jar, "whatif-agent.jar");
  }

  private void prepareProfile() {
    Path file = options.output();
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadInputException("Cannot write the profile: " + quote(file) + " is not a regular file.");
    }
    try {
      ProfileWriter.open(file).close();
      profile.readNew(findings::add);
    } catch (IOException e) {
      throw new BadInputException("Cannot write the profile: " + e.getMessage());
    } catch (BadInputException e) {
      throw new BadInputException(e.getMessage() + " It was left as it is; name another file with -o.");
    }
  }

  /** Returns the program's exit status, or 0 if whatif stopped it. */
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
      follow();
      if (status != 0 && run < options.runs() && !launcher.wasSignalled()) {
        Terminal.say("Run " + run + " of " + options.runs() + " ended with exit status " + status + ", so no more were started.");
      }
      if (status != 0 || ownRuns.isEmpty() || launcher.wasSignalled() || (options.untilSettled() && isSettled())) {
        break;
      }
    }
    if (ownRuns.isEmpty() && !unreadable) {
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
        Terminal.status("whatif: " + label + experiments + " experiments" + (experiments == 0 ? "" : findings.standing()));
      }
      if (child.endsWithin(Math.min(tick, limit - (System.nanoTime() - start)))) {
        return child.exitStatus();
      }
      follow();
      // Under a script, the agent that finished may have been that of a short step before the program.
      if (System.nanoTime() - start >= limit || (stopsWithAgent && agentFinished && (java.isJava() || isSettled()))) {
        child.stop();
        return 0;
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
    return findings.result().settled();
  }

  /** Trouble with the profile is no reason to end the program, or to hide its exit status. */
  private void follow() {
    try {
      if (!unreadable) {
        profile.readNew(this::add);
      }
    } catch (IOException | BadInputException e) {
      unreadable = true;
      Terminal.say("Cannot read the rest of the profile: " + (e instanceof EOFException ? "it has shrunk." : e.getMessage()));
    }
  }

  private void add(Entry entry) {
    findings.add(entry);
    if (entry instanceof RunStart start && start.seed() == options.seed()) {
      ownRuns.add(start.run());
    } else if (ownRuns.contains(entry.run())) {
      experiments += entry instanceof Experiment ? 1 : 0;
      agentFinished |= entry instanceof RunEnd;
    }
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
    return !ownRuns.isEmpty();
  }

  /** What the whole profile says, earlier runs included. */
  Findings findings() {
    return findings;
  }

  Path file() {
    return options.output();
  }
}
