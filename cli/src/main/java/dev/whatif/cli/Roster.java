package dev.whatif.cli;

import dev.whatif.profile.LaunchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hands the agent down to the JVMs under a script or a build tool, and knows them, though a daemon may be their parent. */
final class Roster implements Closeable {
  /** Unlike JAVA_TOOL_OPTIONS, this reaches neither javac and the JDK's other tools nor Java 8, which cannot load the agent. */
  private static final String VARIABLE = "JDK_JAVA_OPTIONS";

  private final Scratch scratch = new Scratch();
  private final LaunchFolder folder;
  private final String option;
  private final Set<Long> seen = new HashSet<>();
  private final List<ProcessHandle> running = new ArrayList<>();
  private boolean sawTool;

  Roster(Path agent, String agentArgument) throws IOException {
    folder = new LaunchFolder(scratch.folder());
    folder.offer(agentArgument);
    option = "\"-javaagent:" + agent + "=" + LaunchFolder.PREFIX + scratch.folder() + '"';
  }

  /** What must go before the user's own value, for each variable. */
  Map<String, String> variables() {
    return Map.of(VARIABLE, option);
  }

  /** The program's JVMs that have not ended. */
  synchronized List<ProcessHandle> running() {
    for (long pid : folder.programs()) {
      if (seen.add(pid)) {
        ProcessHandle.of(pid).ifPresent(running::add);
      }
    }
    // An orphan may stay a zombie, which has no command.
    running.removeIf(jvm -> !jvm.isAlive() || jvm.info().command().isEmpty());
    return List.copyOf(running);
  }

  synchronized boolean hasSeenProgram() {
    running();
    return !seen.isEmpty();
  }

  /** JVMs that start from now on run unprofiled. */
  void admitNoMore() throws IOException {
    folder.withdraw();
  }

  /** Why no JVM of the program was seen, after a command that ended with this status. */
  String whyEmpty(int status) {
    if (status != 0) {
      return "the command ended with exit status " + status + " before it had started the program's JVM.";
    }
    return sawTool
        ? "the build tool started no JVM for the program. It may have found nothing to do (Gradle needs --rerun), or have run "
            + "the program in its own JVM, which whatif leaves alone (as with exec:java and forkCount=0)."
        : "the command started no JVM that inherited " + VARIABLE + ". If it replaces that variable, or starts java in a "
            + "container or as another user, pass -javaagent:" + Installation.agentJar() + "=OPTIONS and use whatif report.";
  }

  @Override
  public void close() throws IOException {
    admitNoMore();
    running();
    sawTool = folder.hasSeenTool();
    scratch.close();
  }
}
