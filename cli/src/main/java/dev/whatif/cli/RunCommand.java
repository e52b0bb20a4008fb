package dev.whatif.cli;

import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** {@code whatif run} and {@code whatif verify}. Standard output is the program's alone. */
final class RunCommand {
  private RunCommand() {}

  static int run(ParseResult command) throws IOException, InterruptedException {
    return launch(command, false);
  }

  static int verify(ParseResult command) throws IOException, InterruptedException {
    return launch(command, true);
  }

  private static int launch(ParseResult command, boolean verify) throws IOException, InterruptedException {
    ProjectOptions options = new ProjectOptions(command);
    ReportFile report = ReportFile.of(command);
    List<Setting> settings = options.settings(option -> !verify || option != Option.OUTPUT, report);
    List<Path> sources = options.sources();
    List<String> typed = command.matchedPositionalValue(0, List.of());
    JavaCommand java = JavaCommand.of(typed);
    boolean keepsProfile = !verify || (command.hasMatchedOption("--output") && report == null);
    try (Scratch scratch = new Scratch()) {
      if (verify) {
        settings.add(new Setting(Option.VERIFY, "true"));
      }
      if (!keepsProfile) {
        settings.add(new Setting(Option.OUTPUT, scratch.file("verify.jsonl").toString()));
      }
      ProfiledRun run = new ProfiledRun(settings, java, scratch);
      int status = run.run(Launcher.takingOverSignals(typed), Redirect.INHERIT);
      if (run.hasFindings()) {
        System.err.println();
        run.findings().print(sources, FileDescriptor.err);
        if (keepsProfile) {
          Terminal.say("The profile is in " + run.file());
        }
        if (report != null) {
          report.write(run.file(), sources);
        }
      }
      int verdict = verify ? run.findings().sayVerdict() : 0;
      return status != 0 ? status : verdict;
    }
  }
}
