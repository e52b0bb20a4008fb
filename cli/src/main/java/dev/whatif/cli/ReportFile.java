package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.cli.ReportCommand.Format;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.report.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** The report that a command which profiles is to write, since its {@code -o} has a report's extension. */
record ReportFile(Path path) {
  /** Null if {@code -o} names a profile, as it does whenever the file holds one already. */
  static @Nullable ReportFile of(ParseResult command) throws IOException {
    List<String> names = command.matchedOptionValue("--" + Option.OUTPUT.key(), List.of());
    // A profile is JSON too, and is often named so.
    if (names.size() != 1 || Format.ofFile(names.get(0)).filter(format -> format != Format.JSON).isEmpty()) {
      return null;
    }
    Path path = Path.of(names.get(0));
    if (Files.isRegularFile(path) && Profile.isOwn(path)) {
      return null;
    }
    if (Files.isDirectory(path) || !Files.isWritable(Files.exists(path) ? path : path.toAbsolutePath().resolveSibling("."))) {
      throw new BadInputException("Cannot write the report: " + quote(path) + " is not a file in a writable folder.");
    }
    ReportCommand.checkReplaceable(path);
    return new ReportFile(path);
  }

  void write(Path profile, List<Path> sources) throws IOException, InterruptedException {
    ReportCommand.write(profile, sources, path);
    Terminal.say("The report is in " + path);
  }
}
