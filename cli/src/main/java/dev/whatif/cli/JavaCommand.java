package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** A command that starts a JVM, perhaps through a wrapper such as {@code env} or {@code taskset}. */
record JavaCommand(List<String> words, int launcherIndex) {
  static JavaCommand of(List<String> words) {
    if (words.isEmpty()) {
      throw new BadInputException("There is no program to run. End the command with: -- java ...");
    }
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).equals("java") || words.get(i).endsWith("/java")) {
        return new JavaCommand(words, i);
      }
    }
    throw new BadInputException(quote(words.get(0)) + " is not java. If a script or a build tool starts the JVM, "
        + "have it pass -javaagent:" + Installation.agentJar() + "=OPTIONS, and then use whatif report.");
  }

  List<String> withJvmOption(String option) {
    List<String> command = new ArrayList<>(words);
    command.add(launcherIndex + 1, option);
    return command;
  }
}
