package dev.whatif.cli;

import dev.whatif.live.State;
import dev.whatif.live.Status;
import dev.whatif.live.StatusFile;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.ParseResult;

/** {@code whatif attach}. The agent takes itself out when this command asks it to, or is no longer heard from. */
final class AttachCommand {
  static final String BUDGET = "5%";

  private static final long BEAT_MILLIS = 100;
  private static final int BEATS_PER_LOOK = 10;

  private final RunningJvm jvm;
  private final FollowedProfile profile;
  private final long token = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
  private volatile boolean signalled;

  private AttachCommand(RunningJvm jvm, FollowedProfile profile) {
    this.jvm = jvm;
    this.profile = profile;
  }

  static boolean takes(Option option) {
    return Syntax.isOffered(option) && option != Option.RUNS;
  }

  static int run(ParseResult command) throws IOException, InterruptedException {
    ProjectOptions given = new ProjectOptions(command);
    ReportFile report = ReportFile.of(command);
    List<Setting> settings = given.settings(AttachCommand::takes, report);
    if (settings.stream().noneMatch(setting -> setting.option() == Option.MAX_SLOWDOWN)) {
      settings.add(new Setting(Option.MAX_SLOWDOWN, BUDGET));
    }
    Options options = Options.of(settings);
    List<Path> sources = given.sources();
    RunningJvm jvm = Syntax.process(command);
    checkFree(jvm);
    jvm.checkAttachable();
    FollowedProfile profile = new FollowedProfile(options);
    String failure;
    try (Scratch scratch = new Scratch()) {
      failure = new AttachCommand(jvm, profile).profile(scratch, options);
    }
    if (profile.hasOwnRun()) {
      profile.findings().print(sources, FileDescriptor.out);
      Terminal.say("The profile is in " + options.output());
      if (report != null) {
        report.write(options.output(), sources);
      }
    }
    if (!failure.isEmpty()) {
      Terminal.say("The agent stopped early, and the program runs on: " + failure);
    }
    return failure.isEmpty() ? 0 : Main.FAILED;
  }

  private static void checkFree(RunningJvm jvm) throws IOException {
    Optional<StatusFile> agent = jvm.statusFile();
    if (agent.isPresent()) {
      try (StatusFile file = agent.get()) {
        if (!file.status().state().isOver()) {
          throw new BadInputException("whatif is already profiling process " + jvm.pid() + ". 'whatif control " + jvm.pid()
              + " stop' ends that.");
        }
      }
    }
  }

  /** Returns why the agent failed, or nothing. */
  private String profile(Scratch scratch, Options options) throws IOException, InterruptedException {
    List<String> start = List.of("start", profile.agentArgument(scratch));
    Signals.handle(name -> {
      if (signalled) {
        // The agent will notice, and clean up by itself.
        Runtime.getRuntime().halt(Main.FAILED);
      }
      signalled = true;
    });
    // The JDK takes an argument of only 1 KB, and passes no error back.
    jvm.loadAgent(scratch.plainPathTo(Installation.agentJar(), "whatif-agent.jar"), Status.OWNER_ARGUMENT + token);
    IOException notStarted = new IOException("The agent did not start. It says why on the JVM's standard error.");
    try (StatusFile agent = jvm.statusFile().orElseThrow(() -> notStarted)) {
      if (agent.status().owner() != token) {
        checkFree(jvm);
        throw notStarted;
      }
      jvm.ask(agent, start);
      Terminal.say("Attached to process " + jvm.pid() + "." + (options.duration().isPresent() ? "" : " Ctrl-C detaches."));
      return follow(agent);
    }
  }

  private String follow(StatusFile agent) throws IOException, InterruptedException {
    boolean live = Terminal.showsStatus();
    Status status = agent.status();
    for (int beat = 0; isOurs(status) && jvm.isAlive() && !signalled; beat++) {
      agent.beat();
      if (live && beat % BEATS_PER_LOOK == 0) {
        profile.follow();
        Terminal.status("whatif: " + (status.state() == State.ACTIVE ? "" : status.state().word() + ", ") + profile.standing());
      }
      Thread.sleep(BEAT_MILLIS);
      status = agent.status();
    }
    if (live) {
      Terminal.status("");
    }
    if (isOurs(status) && jvm.isAlive()) {
      stop(agent);
      status = agent.status();
    }
    profile.follow();
    Terminal.say(!jvm.isAlive() ? "The program has ended."
        : isOurs(status) ? "The agent will take its hooks and probes out as soon as the JVM runs again."
        : "Detached: all hooks and probes are out.");
    return status.owner() == token ? status.failure() : "";
  }

  private void stop(StatusFile agent) throws InterruptedException {
    try {
      jvm.ask(agent, List.of("stop"));
    } catch (IOException | BadInputException e) {
      // The JVM has ended or is stopped, or the agent was just finishing. The status tells which.
    }
  }

  private boolean isOurs(Status status) {
    return status.owner() == token && !status.state().isOver();
  }
}
