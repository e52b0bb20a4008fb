package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.printable;

import dev.whatif.live.Status;
import dev.whatif.live.StatusFile;
import dev.whatif.live.ThreadStatus;
import dev.whatif.live.Variable;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.ProfileReader;
import dev.whatif.report.Profile;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ParseResult;

/** {@code whatif status}. It needs nothing of the JVM: the ranking comes from the profile, and the rest from the mapped file. */
final class StatusCommand {
  private static final long REFRESH_MILLIS = 500;
  private static final int MAX_NAME_COLUMN = 40;

  private StatusCommand() {}

  static int run(ParseResult command) throws IOException, InterruptedException {
    List<Path> sources = new ProjectOptions(command).sources();
    RunningJvm jvm = Syntax.process(command);
    try (StatusFile agent = jvm.agent()) {
      refresh(jvm, agent);
      Status status = agent.status();
      List<String> lines = new ArrayList<>(describe(status, jvm));
      for (Variable variable : Variable.values()) {
        if (variable.isCounter()) {
          long value = agent.counter(variable);
          lines.add(row(variable.key(), variable.type() == Variable.Type.NANOSECONDS ? seconds(value / 1e9) : "" + value));
        }
      }
      lines.addAll(threads(status));
      Writer out = Terminal.writer(FileDescriptor.out);
      for (String line : lines) {
        out.write(printable(line).stripTrailing() + "\n");
      }
      out.write("\n");
      out.flush();
      printRanking(status, sources);
    }
    return 0;
  }

  private static void refresh(RunningJvm jvm, StatusFile agent) throws IOException, InterruptedException {
    if (!jvm.isStopped() && !agent.status().state().isOver()) {
      try {
        agent.mailbox().ask(List.of("get"), REFRESH_MILLIS, jvm::isAlive);
      } catch (IOException busy) {
        // The last status will do, and says how old it is.
      }
    }
  }

  private static List<String> describe(Status status, RunningJvm jvm) {
    String age = seconds(Math.max(0, System.currentTimeMillis() - status.epochMillis()) / 1e3);
    return List.of(
        row("process", jvm.pid() + (jvm.isStopped() ? ", stopped" : "") + ", as of " + age + " ago"),
        row("state", status.state().word() + (status.failure().isEmpty() ? "" : ": " + status.failure())),
        row("experiment", status.experiment().isEmpty() ? "none at the moment" : status.experiment()),
        row("profile", status.profile()));
  }

  private static List<String> threads(Status status) {
    List<String> lines = new ArrayList<>(status.threads().isEmpty() ? List.of() : List.of("", "Threads"));
    int width = Math.min(MAX_NAME_COLUMN, status.threads().stream().mapToInt(each -> each.name().length()).max().orElse(0)) + 1;
    status.threads().stream().sorted(Comparator.comparing(ThreadStatus::activity)).forEach(thread -> lines.add(
        String.format(Locale.ROOT, "  %6d  %-" + width + "s %s %s", thread.id(), thread.name(),
            thread.activity().name().toLowerCase(Locale.ROOT).replace('_', ' '), thread.detail())));
    if (status.unlisted() > 0) {
      lines.add("  and " + status.unlisted() + " more");
    }
    return lines;
  }

  private static void printRanking(Status status, List<Path> sources) throws IOException, InterruptedException {
    Findings findings = new Findings(new Profile());
    try {
      if (!status.run().isEmpty()) {
        ProfileReader.read(Path.of(status.profile()), entry -> {
          if (entry.run().equals(status.run())) {
            findings.add(entry);
          }
        });
      }
    } catch (IOException | BadInputException e) {
      Terminal.say("There is no ranking, since the profile cannot be read: " + e.getMessage());
      return;
    }
    // The report would explain why a run without an answer has ended.
    if (findings.hasAnswer() || (status.state().isOver() && !findings.result().runs().isEmpty())) {
      findings.print(sources, FileDescriptor.out);
    } else {
      Terminal.say("There is no ranking yet.");
    }
  }

  private static String row(String name, String value) {
    return String.format("%-16s %s", name, value);
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.1f s", seconds);
  }
}
