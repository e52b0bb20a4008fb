package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.whatif.profile.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A running program that shares whatif's standard streams, and does not outlive it. */
final class Child implements Closeable {
  private static final Duration GRACE = Duration.ofSeconds(Long.getLong("whatif.graceSeconds", 10));
  /**
   * Sends the signals named on its input, which Java cannot do. If the input ends early, whatif was killed with no chance to
   * stop the program, so the guard does.
   */
  private static final String GUARD = """
      trap '' HUP INT QUIT TERM
      while read -r signal; do
        [ "$signal" = ended ] && exit
        kill -s "$signal" "$1"
      done
      kill "$1"
      for second in $(seq "$2"); do
        kill -0 "$1" || exit
        sleep 1
      done
      kill -s KILL "$1"
      """;

  private final Process program;
  private final Process guard;
  private final List<ProcessHandle> descendants = new ArrayList<>();

  Child(List<String> command, Redirect output) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO().redirectOutput(output);
    String userLocale = System.getProperty("whatif.userLocale");
    if (userLocale != null) {
      builder.environment().compute("LC_ALL", (name, ours) -> userLocale.isEmpty() ? null : userLocale);
    }
    try {
      program = builder.start();
    } catch (IOException e) {
      Throwable why = e.getCause() == null ? e : e.getCause();
      throw new BadInputException("Cannot start " + quote(command.get(0)) + ": " + why.getMessage());
    }
    guard = new ProcessBuilder("/bin/sh", "-c", GUARD, "whatif-guard", "" + program.pid(), "" + GRACE.toSeconds())
        .redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  /** Whether the program ended within this time. */
  boolean endsWithin(long nanos) throws InterruptedException {
    return program.waitFor(nanos, TimeUnit.NANOSECONDS);
  }

  int exitStatus() throws InterruptedException {
    return program.waitFor();
  }

  /** Passes on a signal such as {@code INT}. What follows is up to the program. */
  synchronized void signal(String name) {
    program.descendants().forEach(descendants::add);
    tellGuard(name);
  }

  /** Asks the program to end, and kills it if it will not. */
  void stop() throws InterruptedException {
    signal("TERM");
    if (!endsWithin(GRACE.toNanos())) {
      Terminal.say("The program did not end within " + GRACE.toSeconds() + " s of SIGTERM, and was killed.");
      program.destroyForcibly().waitFor();
    }
  }

  private void tellGuard(String word) {
    try {
      guard.getOutputStream().write((word + "\n").getBytes(US_ASCII));
      guard.getOutputStream().flush();
    } catch (IOException guardIsGone) {
      program.destroy();
    }
  }

  /** A program that was told to end may have had no chance to end its own children, so they get SIGTERM too. */
  @Override
  public synchronized void close() throws IOException {
    descendants.forEach(ProcessHandle::destroy);
    if (program.isAlive()) {
      guard.getOutputStream().close();
    } else {
      tellGuard("ended");
    }
  }
}
