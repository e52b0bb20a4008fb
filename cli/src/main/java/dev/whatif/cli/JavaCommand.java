package dev.whatif.cli;

import dev.whatif.profile.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A command that starts the program: {@code java} itself, or a script or a build tool whose JVMs inherit the agent. */
record JavaCommand(List<String> words, int launcherIndex) {
  private static final int NO_LAUNCHER = -1;
  /** Commands that run the rest of their words. After any other, {@code java} may be a mere argument. */
  private static final Set<String> WRAPPERS = Set.of("chrt", "doas", "env", "ionice", "nice", "nohup", "numactl", "perf",
      "prlimit", "setarch", "setpriv", "stdbuf", "sudo", "systemd-run", "taskset", "time", "timeout", "unshare");

  static JavaCommand of(List<String> words) {
    if (words.isEmpty()) {
      throw new BadInputException("There is no program to run. End the command with: -- java ...");
    }
    int candidates = WRAPPERS.contains(nameOf(words.get(0))) ? words.size() : 1;
    for (int i = 0; i < candidates; i++) {
      String name = nameOf(words.get(i));
      if (name.equals("java") && !words.get(i).matches("\\w+=.*")) {
        return new JavaCommand(words, i);
      }
      if (MavenCommand.NAMES.contains(name)) {
        return new JavaCommand(MavenCommand.adapt(words, i), NO_LAUNCHER);
      }
    }
    return new JavaCommand(words, NO_LAUNCHER);
  }

  private static String nameOf(String program) {
    return program.toLowerCase(Locale.ROOT).replaceFirst(".*[/\\\\]", "").replaceFirst("\\.(exe|cmd|bat)$", "");
  }

  /** Whether the command can be given the agent on its own command line. */
  boolean isJava() {
    return launcherIndex != NO_LAUNCHER;
  }

  List<String> withJvmOption(String option) {
    List<String> command = new ArrayList<>(words);
    command.add(launcherIndex + 1, option);
    return command;
  }
}
