package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.printable;

import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.SuggestionNotes;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.ParseResult;

/** {@code whatif suggest}. The options follow the program's own standard output, and all else goes to standard error. */
final class SuggestCommand {
  static final Set<Option> OPTIONS = Set.of(Option.SCOPE, Option.EXCLUDE, Option.BACKEND, Option.DURATION);

  private SuggestCommand() {}

  static int run(ParseResult command) throws IOException, InterruptedException {
    List<Setting> settings =
        new ProjectOptions(command).settings(option -> OPTIONS.contains(option) && option != Option.DURATION);
    List<String> typed = command.matchedPositionalValue(0, List.of());
    JavaCommand java = JavaCommand.of(typed);
    if (!command.hasMatchedOption("--duration")) {
      Terminal.say("Watching until the program has done steady work for 10 s, for at most 3 minutes. Put it under load.");
      settings.add(new Setting(Option.DURATION, "3m"));
      settings.add(new Setting(Option.UNTIL_SETTLED, "true"));
    }
    settings.add(new Setting(Option.SUGGEST, "true"));
    try (Scratch scratch = new Scratch()) {
      settings.add(new Setting(Option.OUTPUT, scratch.file("suggest.jsonl").toString()));
      ProfiledRun run = new ProfiledRun(settings, java, scratch);
      int status = run.run(Launcher.takingOverSignals(typed), Redirect.INHERIT);
      List<String> notes = run.findings().result().notes();
      if (notes.isEmpty() && run.hasFindings()) {
        Terminal.say("The program was killed or halted before the agent could write its suggestions.");
      }
      Writer out = Terminal.writer(FileDescriptor.out);
      for (String note : notes) {
        if (note.startsWith(SuggestionNotes.OPTION)) {
          out.append(printable(note)).append('\n').flush();
        } else {
          Terminal.say(note);
        }
      }
      boolean answered =
          notes.stream().anyMatch(note -> note.startsWith(SuggestionNotes.OPTION) || note.startsWith(SuggestionNotes.OWN_POINTS));
      return status != 0 || answered ? status : Main.UNDECIDED;
    }
  }
}
