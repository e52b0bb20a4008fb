package dev.whatif.cli;

import dev.whatif.profile.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The ways to run a program with Maven that would give no profile, or a misleading one. */
final class MavenCommand {
  static final Set<String> NAMES = Set.of("mvn", "mvnw", "mvnd");

  private static final String OPTIMIZED_LAUNCH = "-Dspring-boot.run.optimizedLaunch";
  private static final String SHARED_JVM = " in Maven's own JVM, where whatif cannot tell the program from the build. ";

  private MavenCommand() {}

  static List<String> adapt(List<String> words, int mavenIndex) {
    if (hasWord(words, "(exec|.*:exec-maven-plugin(:.*)?):java(@.*)?")) {
      throw new BadInputException("exec:java runs the program" + SHARED_JVM + "Use the plugin's whatif:run, or: "
          + "exec:exec -Dexec.executable=java '-Dexec.args=-cp %classpath MAIN_CLASS'");
    }
    if (hasWord(words, "(-D)?forkCount=0")) {
      throw new BadInputException("forkCount=0 runs the tests" + SHARED_JVM + "Use -DforkCount=1.");
    }
    List<String> command = new ArrayList<>(words);
    if (hasWord(words, "spring-boot:(test-)?run(@.*)?") && !hasWord(words, OPTIMIZED_LAUNCH + ".*")) {
      Terminal.say("Adding " + OPTIMIZED_LAUNCH + "=false, since Spring Boot would turn the optimising compiler off.");
      command.add(mavenIndex + 1, OPTIMIZED_LAUNCH + "=false");
    }
    return command;
  }

  private static boolean hasWord(List<String> words, String pattern) {
    return words.stream().anyMatch(word -> word.matches(pattern));
  }
}
