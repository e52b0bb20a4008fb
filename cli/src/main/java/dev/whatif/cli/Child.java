package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.whatif.profile.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running command, with the program's JVMs under it. It shares whatif's standard streams, and does not outlive whatif. */
final class Child implements Closeable {
  private static final Duration GRACE = Duration.ofSeconds(Long.getLong("whatif.graceSeconds", 10));
  private static final long POLL_NANOS = MILLISECONDS.toNanos(200);
  /** How long after a script's end a JVM that it left in the background may take to sign in. */
  private static final long LATECOMER_NANOS = MILLISECONDS.toNanos(Long.getLong("whatif.latecomerMillis", 2000));
  /** The script keeps some of the user's variables from whatif's own JVM, under this prefix. An empty one was not set. */
  private static final String KEPT = "WHATIF_USER_";

  private final Process command;
  private final @Nullable Roster roster;
  private final Guard guard;
  private final List<ProcessHandle> descendants = new ArrayList<>();
  private volatile boolean signalled;
  private @Nullable Long endedAt;

  /** Without a roster, the command is the program's one JVM. */
  Child(List<String> words, @Nullable Roster roster, Redirect output) throws IOException {
    this.roster = roster;
    ProcessBuilder builder = new ProcessBuilder(words).inheritIO().redirectOutput(output);
    restore(builder.environment());
    if (roster != null) {
      roster.addTo(builder.environment());
    }
    try {
      command = builder.start();
    } catch (IOException e) {
      Throwable why = e.getCause() == null ? e : e.getCause();
      throw new BadInputException("Cannot start " + quote(words.get(0)) + ": " + why.getMessage());
    }
    guard = new Guard(GRACE);
    running();
  }

  private static void restore(Map<String, String> environment) {
    System.getenv().forEach((name, value) -> {
      if (name.startsWith(KEPT)) {
        environment.remove(name);
        environment.compute(name.substring(KEPT.length()), (same, ours) -> value.isEmpty() ? null : value);
      }
    });
  }

  /** Whether the program has started, as opposed to its build. */
  boolean hasStarted() {
    return roster == null || roster.hasSeenProgram();
  }

  /** Whether the command and all of the program's JVMs ended within this time. */
  boolean endsWithin(long nanos) throws IOException, InterruptedException {
    if (roster == null) {
      return command.waitFor(nanos, NANOSECONDS);
    }
    long start = System.nanoTime();
    while (!running().isEmpty() || awaitsLatecomer()) {
      long left = nanos - (System.nanoTime() - start);
      if (left <= 0) {
        return false;
      }
      if (signalled && !command.isAlive()) {
        // A shell makes its background jobs deaf to Ctrl-C.
        stop();
        break;
      }
      NANOSECONDS.sleep(Math.min(left, POLL_NANOS));
    }
    return true;
  }

  private boolean awaitsLatecomer() {
    if (endedAt == null) {
      endedAt = System.nanoTime();
    }
    return !signalled && command.exitValue() == 0 && System.nanoTime() - endedAt < LATECOMER_NANOS / (hasStarted() ? 4 : 1);
  }

  private synchronized List<ProcessHandle> running() {
    List<ProcessHandle> processes = new ArrayList<>(roster == null ? List.of() : roster.running());
    // After exec, the command is one of the JVMs.
    processes.removeIf(jvm -> jvm.pid() == command.pid());
    if (command.isAlive()) {
      processes.add(command.toHandle());
    }
    guard.watch(processes);
    return processes;
  }

  int exitStatus() throws InterruptedException {
    return command.waitFor();
  }

  /** Passes on a signal such as {@code INT}, which a script would keep from its JVM. What follows is up to the program. */
  synchronized void signal(String name) {
    signalled = true;
    command.descendants().forEach(descendants::add);
    guard.signal(name, running());
  }

  /** Asks the program to end, and kills it if it will not. */
  void stop() throws IOException, InterruptedException {
    if (roster != null) {
      roster.admitNoMore();
    }
    signal("TERM");
    long start = System.nanoTime();
    while (!running().isEmpty()) {
      if (System.nanoTime() - start > GRACE.toNanos()) {
        Terminal.say("The program did not end within " + GRACE.toSeconds() + " s of SIGTERM, and was killed.");
        running().forEach(ProcessHandle::destroyForcibly);
        command.waitFor();
        return;
      }
      MILLISECONDS.sleep(10);
    }
  }

  /** A program that was told to end may have had no chance to end its own children, so they get SIGTERM too. */
  @Override
  public synchronized void close() {
    descendants.forEach(ProcessHandle::destroy);
    running();
    guard.close();
  }
}
