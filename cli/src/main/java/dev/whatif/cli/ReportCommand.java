package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.ProfileReader;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** {@code whatif report}. */
final class ReportCommand {
  private ReportCommand() {}

  static int run(ParseResult command) throws IOException {
    List<Path> sources = Syntax.sourceFolders(command);
    List<Path> files = command.matchedPositionalValue(0, List.of());
    Findings findings = new Findings();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      try {
        ProfileReader.read(file, findings::add);
      } catch (IOException e) {
        throw new BadInputException("Cannot read the profile: " + e.getMessage());
      }
      for (Path earlier : files.subList(0, i)) {
        if (Files.isSameFile(earlier, file)) {
          throw new BadInputException(quote(file) + " is given twice, which would count each experiment twice.");
        }
      }
    }
    findings.print(command.matchedOptionValue("--format", Findings.Format.TEXT), sources, FileDescriptor.out);
    return 0;
  }
}
