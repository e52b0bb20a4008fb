package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.whatif.live.StatusFile;
import dev.whatif.profile.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A process that the user has named, as Linux's {@code /proc} shows it. */
final class RunningJvm {
  private static final long SIGQUIT_BIT = 1L << (3 - 1);
  private static final long PATIENCE_MILLIS = 10_000;

  private final long pid;
  private final Path proc;
  private final ProcessHandle handle;

  /** Refuses all but a live process of the user's own. */
  RunningJvm(String typed) {
    if (!typed.matches("[1-9][0-9]{0,8}")) {
      throw new BadInputException("Expected a process id, but got " + quote(typed) + ". jps lists those of JVMs.");
    }
    if (!Files.isDirectory(Path.of("/proc/self/fd"))) {
      throw new BadInputException("attach, control and status need Linux.");
    }
    pid = Long.parseLong(typed);
    proc = Path.of("/proc", typed);
    handle = ProcessHandle.of(pid).orElseThrow(() -> new BadInputException("There is no process " + pid + "."));
    if (!isAlive()) {
      throw new BadInputException("Process " + pid + " has ended.");
    }
    if (!fact("Tgid").equals(typed)) {
      throw new BadInputException(pid + " is a thread of process " + fact("Tgid") + ".");
    }
    if (!Files.isReadable(proc.resolve("fd")) || !handle.info().user().equals(ProcessHandle.current().info().user())) {
      throw new BadInputException("Process " + pid + " belongs to another user, or has special privileges. Run whatif as "
          + handle.info().user().orElse("its user") + ".");
    }
  }

  long pid() {
    return pid;
  }

  /** False also for a process whose parent has yet to collect it, and for a later one with the same id. */
  boolean isAlive() {
    return handle.isAlive() && !fact("State").matches("([ZX].*)?");
  }

  boolean isStopped() {
    return fact("State").matches("[Tt].*");
  }

  Optional<StatusFile> statusFile() throws IOException {
    return StatusFile.of(pid);
  }

  StatusFile agent() throws IOException {
    return statusFile().orElseThrow(() -> new BadInputException(
        "Process " + pid + " has no agent of whatif's, or has only just started. 'whatif attach " + pid + "' gives it one."));
  }

  String ask(StatusFile agent, List<String> words) throws IOException, InterruptedException {
    if (isStopped()) {
      throw new BadInputException("Process " + pid + " is stopped, so it cannot answer. 'whatif status " + pid + "' works.");
    }
    return agent.mailbox().ask(words, PATIENCE_MILLIS, this::isAlive);
  }

  /** The JDK wakes its target with SIGQUIT, which ends most programs. So this must pass first. */
  void checkAttachable() {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new BadInputException("attach needs the module jdk.attach, which this Java runtime lacks. Set JAVA_HOME to a JDK.");
    }
    if (!read("maps").contains("/libjvm.so")) {
      throw new BadInputException("Process " + pid + " (" + fact("Name") + ") is not a JVM. jps lists the JVMs.");
    }
    if (isStopped()) {
      throw new BadInputException("Process " + pid + " is stopped. Let it continue first.");
    }
    if (Files.exists(proc.resolve("root/tmp/.java_pid" + (pid + " " + fact("NSpid")).strip().replaceFirst(".*\\s", "")))) {
      return;
    }
    if ((read("cmdline") + read("environ")).contains("-XX:+DisableAttachMechanism")) {
      throw new BadInputException("That JVM refuses all tools, with -XX:+DisableAttachMechanism. Start it under whatif.");
    }
    String[] threads = proc.resolve("task").toFile().list();
    boolean listens = threads != null && (Long.parseUnsignedLong("0" + fact("SigCgt"), 16) & SIGQUIT_BIT) != 0
        && List.of(threads).stream().map(id -> read("task/" + id + "/comm").strip()).toList()
            .containsAll(List.of("VM Thread", "Signal Dispatch"));
    if (!listens) {
      throw new BadInputException("That JVM does not listen for tools: it is still starting, runs with -Xrs, or is not HotSpot.");
    }
  }

  void loadAgent(Path jar, String argument) throws IOException {
    checkAttachable();
    if (!Files.isRegularFile(Path.of(proc + "/root" + jar.toRealPath()))) {
      throw new BadInputException("Process " + pid + " cannot see " + jar + ". Run whatif inside its container.");
    }
    AgentLoader.load(pid, jar, argument);
  }

  /** A line of the process's status; empty if it has ended. */
  private String fact(String name) {
    return read("status").lines().filter(line -> line.startsWith(name + ":")).findFirst()
        .map(line -> line.substring(name.length() + 1).strip()).orElse("");
  }

  private String read(String file) {
    try {
      return new String(Files.readAllBytes(proc.resolve(file)), ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
