package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.util.stream.Collectors.joining;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.OptionsFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.ParseResult;

/** The command line's options, and for those that it leaves open, the working folder's {@code whatif.properties}. */
final class ProjectOptions {
  private final ParseResult command;
  private final OptionsFile file = OptionsFile.in(Path.of(""));

  ProjectOptions(ParseResult command) {
    this.command = command;
  }

  /** Takes from the file only the options that are wanted, and says which. */
  List<Setting> settings(Predicate<Option> wanted) {
    List<Setting> settings = Syntax.settings(command);
    // A flag that was turned off on the command line is not among its settings.
    List<Setting> fromFile = file.notOverriddenBy(settings).stream()
        .filter(setting -> wanted.test(setting.option()) && !command.hasMatchedOption("--" + setting.option().key())).toList();
    if (!fromFile.isEmpty()) {
      Terminal.say("From " + OptionsFile.NAME + ": "
          + fromFile.stream().map(setting -> setting.option().key()).distinct().collect(joining(", ")) + ".");
    }
    settings.addAll(fromFile);
    return settings;
  }

  List<Path> sources() {
    if (command.hasMatchedOption("--source") || file.sources().isEmpty()) {
      return Syntax.sourceFolders(command);
    }
    for (Path source : file.sources()) {
      if (!Files.exists(source)) {
        throw new BadInputException(OptionsFile.NAME + ": the source " + quote(source) + " does not exist.");
      }
    }
    return file.sources();
  }
}
