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
import org.jspecify.annotations.Nullable;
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
    return settings(wanted, null);
  }

  /** The same. With a {@code report}, the command line says nothing of where the profile goes. */
  List<Setting> settings(Predicate<Option> wanted, @Nullable ReportFile report) {
    Predicate<Option> namesReport = option -> report != null && option == Option.OUTPUT;
    List<Setting> settings = Syntax.settings(command);
    settings.removeIf(setting -> namesReport.test(setting.option()));
    // A flag that was turned off on the command line is not among its settings.
    Predicate<Option> open = namesReport.or(option -> !command.hasMatchedOption("--" + option.key()));
    List<Setting> fromFile =
        file.notOverriddenBy(settings).stream().filter(setting -> wanted.and(open).test(setting.option())).toList();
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
