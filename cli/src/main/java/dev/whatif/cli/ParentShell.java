package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.profile.BadInputException;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The shell of {@code bin/whatif}, which starts the program with the descriptors, arguments and environment that it was given.
 * An order is a line of shell code. Events come back as lines on standard input.
 */
final class ParentShell implements Starter {
  private static final String PID = "whatif.shell";

  private final List<String> typed;
  private final BlockingQueue<ShellJob> started = new LinkedBlockingQueue<>();

  /** {@code typed} is this JVM's reading of the shell's last arguments. */
  ParentShell(List<String> typed) {
    this.typed = typed;
  }

  static boolean exists() {
    return System.getProperty(PID) != null;
  }

  /** Follows the shell's events from now on. */
  void listen(Consumer<String> signals) {
    Thread listener = new Thread(() -> {
      try (FileInputStream input = new FileInputStream(FileDescriptor.in)) {
        follow(new BufferedReader(new InputStreamReader(Channels.newInputStream(input.getChannel()), UTF_8)), signals);
      } catch (ClosedByInterruptException exiting) {
        return;
      } catch (IOException e) {
        Terminal.say("Lost touch with the whatif script: " + e.getMessage());
      }
      // The user killed the process that they know as whatif. The guard stops the program.
      Runtime.getRuntime().halt(Main.FAILED);
    });
    listener.setDaemon(true);
    listener.start();
    // An exiting JVM waits 300 ms for a thread that is blocked in a read.
    Runtime.getRuntime().addShutdownHook(new Thread(listener::interrupt));
  }

  private void follow(BufferedReader events, Consumer<String> signals) throws IOException {
    ShellJob job = null;
    for (String event; (event = events.readLine()) != null; ) {
      String value = event.substring(event.indexOf(' ') + 1);
      if (event.startsWith("signal")) {
        signals.accept(value);
      } else if (event.startsWith("started")) {
        job = new ShellJob(Long.parseLong(value));
        started.add(job);
      } else if (job != null) {
        job.ended(Integer.parseInt(value));
      }
    }
  }

  @Override
  public Process start(List<String> words, Map<String, String> prefixes) throws IOException, InterruptedException {
    requireProgram(words.get(0));
    StringBuilder order = new StringBuilder("shift $(($# - " + typed.size() + "));");
    prefixes.forEach((name, prefix) -> order.append(" export %s=%s\"${%1$s:+ $%1$s}\";".formatted(name, literal(prefix))));
    order.append(restoring(droppedVariables())).append(" exec $whatif_env \"${whatif_restore:---}\"");
    // env would take such a program for a variable.
    order.append(words.get(0).contains("=") ? " nice -n 0 " : " ").append(String.join(" ", inShellTerms(words)));
    try (OutputStream orders = new FileOutputStream(System.getProperty("whatif.orders"))) {
      orders.write((order.toString().replace("\\", "\\\\").replace("\n", "\\n") + "\n").getBytes(ISO_8859_1));
    }
    return started.take();
  }

  /** The shell would only end with status 127, as the program might. A name that this JVM cannot read is left to it. */
  private static void requireProgram(String name) {
    String path = System.getenv("PATH");
    if (path == null || (name + path).contains("\ufffd")) {
      return;
    }
    Stream<File> places = name.contains("/") ? Stream.of(new File(name))
        : Stream.of(path.split(":", -1)).map(folder -> new File(folder.isEmpty() ? "." : folder, name));
    if (places.noneMatch(file -> file.isFile() && file.canExecute())) {
      throw new BadInputException("Cannot start " + quote(name) + ": there is no such executable file.");
    }
  }

  /** The typed words are the shell's own parameters, so their bytes never pass through this JVM. whatif only inserts others. */
  private Deque<String> inShellTerms(List<String> words) {
    Deque<String> terms = new ArrayDeque<>();
    int parameter = typed.size();
    for (int i = words.size() - 1; i >= 0; i--) {
      boolean wasTyped = parameter > 0 && words.get(i).equals(typed.get(parameter - 1));
      terms.addFirst(wasTyped ? "\"${" + parameter-- + "}\"" : literal(words.get(i)));
    }
    return terms;
  }

  /** Debian's shell drops variables such as {@code server.port}. Linux still shows what it was given, and what it passed on. */
  private static List<String> droppedVariables() throws IOException {
    List<String> kept = variablesOf("self");
    return variablesOf(System.getProperty(PID)).stream()
        .filter(variable -> variable.indexOf('=') > 0 && !variable.matches("(?s)[A-Za-z_]\\w*=.*") && !kept.contains(variable))
        .toList();
  }

  private static List<String> variablesOf(String process) throws IOException {
    Path environment = Path.of("/proc", process, "environ");
    return Files.isReadable(environment) ? List.of(Files.readString(environment, ISO_8859_1).split("\0")) : List.of();
  }

  /** Sets {@code whatif_restore} to an option for env. Any user can read a command line, so it only names variables to expand. */
  private static String restoring(List<String> variables) {
    if (variables.isEmpty()) {
      return " whatif_restore=;";
    }
    StringBuilder exports = new StringBuilder();
    StringBuilder removals = new StringBuilder();
    StringBuilder expansions = new StringBuilder();
    for (int i = 0; i < variables.size(); i++) {
      String carrier = "whatif_variable" + i;
      exports.append(' ').append(carrier).append('=').append(quoted(variables.get(i)));
      removals.append("-u ").append(carrier).append(' ');
      expansions.append(" ${").append(carrier).append('}');
    }
    return " if env -S true 2>/dev/null; then export" + exports + "; whatif_restore='-S" + removals + "--" + expansions + "';"
        + " else whatif_restore=; echo 'whatif: This env has no -S, so the program gets no variables with names like a.b."
        + " Start whatif with bash.' >&2; fi;";
  }

  private static String literal(String text) {
    return quoted(new String(text.getBytes(UTF_8), ISO_8859_1));
  }

  /** An order holds one byte in each character. */
  private static String quoted(String bytes) {
    return "'" + bytes.replace("'", "'\\''") + "'";
  }
}
