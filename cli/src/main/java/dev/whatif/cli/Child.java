package dev.whatif.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A running command, with the program's JVMs under it. It shares whatif's standard streams, and does not outlive whatif. */
final class Child implements Closeable {
  /** Long, since a shutdown hook may have data to save. It is only there so that a hung program cannot hang a build. */
  private static final Duration GRACE = Duration.ofSeconds(Long.getLong("whatif.graceSeconds", 300));
  private static final Duration SILENT_WAIT = Duration.ofSeconds(5);
  /** A shell's status for a process that SIGTERM or SIGKILL ended. */
  private static final int TERMINATED = 128 + 15;
  private static final int KILLED = 128 + 9;
  private static final long POLL_NANOS = MILLISECONDS.toNanos(200);
  /** How long after a script's end a JVM that it left in the background may take to sign in. */
  private static final long LATECOMER_NANOS = MILLISECONDS.toNanos(Long.getLong("whatif.latecomerMillis", 2000));

  private final Process command;
  private final @Nullable Roster roster;
  private final Guard guard;
  private final List<ProcessHandle> descendants = new ArrayList<>();
  private volatile boolean signalled;
  private volatile boolean impatient;
  private @Nullable Long endedAt;

  /** Without a roster, the command is the program's one JVM. */
  Child(Starter starter, List<String> words, @Nullable Roster roster) throws IOException, InterruptedException {
    this.roster = roster;
    guard = new Guard(GRACE);
    command = starter.start(words, roster == null ? Map.of() : roster.variables());
    running();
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

  private boolean awaitsLatecomer() throws InterruptedException {
    if (endedAt == null) {
      endedAt = System.nanoTime();
    }
    return !signalled && command.waitFor() == 0 && System.nanoTime() - endedAt < LATECOMER_NANOS / (hasStarted() ? 4 : 1);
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
    if (Signals.ENDING.contains(name)) {
      signalled = true;
      impatient = true;
      if (command.isAlive()) {
        command.descendants().forEach(descendants::add);
      }
    }
    // Only a JVM answers SIGQUIT with its threads. The script above it would die.
    guard.signal(name, name.equals("QUIT") && roster != null ? roster.running() : running());
    running();
  }

  /** Asks the program to end, and waits for its shutdown hooks. Returns 0 unless they failed or had to be cut short. */
  int stop() throws IOException, InterruptedException {
    if (roster != null) {
      roster.admitNoMore();
    }
    signal("TERM");
    if (!isGoneWithin(SILENT_WAIT, () -> false) && !awaitShutdown()) {
      Terminal.say("The program had not finished shutting down, and was killed.");
      running().forEach(ProcessHandle::destroyForcibly);
      command.waitFor();
      return KILLED;
    }
    // What a script or a build tool makes of SIGTERM says nothing of the program, and Windows runs no hooks.
    int status = command.waitFor();
    if (status == 0 || status == TERMINATED || roster != null || !Signals.EXIST) {
      return 0;
    }
    Terminal.say("The program was asked to end, and did so with exit status " + status + ".");
    return status;
  }

  private boolean awaitShutdown() throws InterruptedException {
    impatient = false;
    Terminal.say("Waiting up to " + GRACE.toSeconds() + " s for the program to shut down. Ctrl-C kills it.");
    return isGoneWithin(GRACE.minus(SILENT_WAIT), () -> impatient);
  }

  private boolean isGoneWithin(Duration patience, BooleanSupplier givenUp) throws InterruptedException {
    long start = System.nanoTime();
    while (!running().isEmpty()) {
      if (System.nanoTime() - start > patience.toNanos() || givenUp.getAsBoolean()) {
        return false;
      }
      MILLISECONDS.sleep(10);
    }
    return true;
  }

  /** A program that was told to end may have had no chance to end its own children, so they get SIGTERM too. */
  @Override
  public synchronized void close() {
    descendants.forEach(ProcessHandle::destroy);
    running();
    guard.close();
  }
}
