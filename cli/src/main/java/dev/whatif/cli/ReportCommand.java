package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.profile.BadInputException;
import dev.whatif.report.CozReport;
import dev.whatif.report.CsvReport;
import dev.whatif.report.DiffReport;
import dev.whatif.report.HtmlReport;
import dev.whatif.report.JsonReport;
import dev.whatif.report.MarkdownReport;
import dev.whatif.report.Profile;
import dev.whatif.report.Selection;
import dev.whatif.report.Sources;
import dev.whatif.report.TextReport;
import dev.whatif.report.TextStyle;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** {@code whatif report} and {@code whatif diff}. */
final class ReportCommand {
  /** What {@code report} can write, with the extensions that stand for it. */
  enum Format {
    TEXT("txt|text"),
    JSON("json"),
    HTML("html|htm"),
    MARKDOWN("md|markdown"),
    CSV("csv"),
    COZ("coz");

    private final String extensions;

    Format(String extensions) {
      this.extensions = extensions;
    }

    static Optional<Format> ofFile(String name) {
      return Arrays.stream(values()).filter(each -> name.matches("(?is).*\\.(" + each.extensions + ")")).findFirst();
    }
  }

  private final @Nullable Path output;
  private final Format format;
  /** Nothing is written until the report is whole. */
  private final StringBuilder text = new StringBuilder();

  private ReportCommand(@Nullable Path output, @Nullable Format given) {
    this.output = output;
    this.format = given != null ? given : Format.ofFile(String.valueOf(output)).orElse(Format.TEXT);
  }

  private static ReportCommand of(ParseResult command) {
    return new ReportCommand(command.matchedOptionValue("--output", null), command.matchedOptionValue("--format", null));
  }

  static int report(ParseResult command) throws IOException, InterruptedException {
    of(command).report(command.matchedPositionalValue(0, List.of()), Sources.under(new ProjectOptions(command).sources()),
        Selection.parse(command.matchedOptionValue("--where", List.of()), command.matchedOptionValue("--group-by", List.of()))
            .poolingUnlike(command.hasMatchedOption("--pool")));
    return 0;
  }

  /** As {@code whatif report PROFILE -o OUTPUT} does. */
  static void write(Path profile, List<Path> sources, Path output) throws IOException, InterruptedException {
    new ReportCommand(output, null).report(List.of(profile), Sources.under(sources), Selection.parse(List.of(), List.of()));
  }

  /** Throws if the output is a profile of any tool's. To a command that profiles, {@code -o} may well mean one to add to. */
  static void checkReplaceable(Path output) throws IOException {
    new ReportCommand(output, Format.TEXT).protect(List.of());
  }

  static int diff(ParseResult command) throws IOException, InterruptedException {
    of(command).diff(command.matchedPositionalValue(0, Path.of("")), command.matchedPositionalValue(1, Path.of("")));
    return 0;
  }

  private void report(List<Path> files, Sources sources, Selection selection) throws IOException, InterruptedException {
    protect(files);
    CozReport coz = format == Format.COZ ? new CozReport(files, selection) : null;
    List<Profile> groups = coz == null ? Profile.read(files, selection) : List.of(coz.profile());
    switch (format) {
      case TEXT, MARKDOWN -> oneAfterAnother(groups, sources);
      case JSON -> JsonReport.write(groups, text);
      case HTML -> HtmlReport.write(groups, sources, text);
      case CSV -> CsvReport.write(groups, text);
      case COZ -> Objects.requireNonNull(coz).write(text);
    }
    if (format == Format.CSV || format == Format.COZ) {
      groups.forEach(profile -> profile.warnings().forEach(Terminal::say));
    }
    deliver();
  }

  private void oneAfterAnother(List<Profile> groups, Sources sources) throws IOException, InterruptedException {
    TextStyle style = format == Format.TEXT ? style() : TextStyle.PLAIN;
    for (Profile profile : groups) {
      text.append(text.isEmpty() ? "" : "\n");
      if (format == Format.TEXT) {
        TextReport.write(profile, sources, style, text);
      } else {
        MarkdownReport.write(profile, sources, text);
      }
    }
  }

  private void diff(Path before, Path after) throws IOException, InterruptedException {
    if (format != Format.TEXT && format != Format.JSON && format != Format.MARKDOWN) {
      throw new BadInputException("--format: a diff can be text, json or markdown.");
    }
    protect(List.of(before, after));
    DiffReport diff = new DiffReport(Profile.read(List.of(before)), Profile.read(List.of(after)));
    switch (format) {
      case JSON -> diff.writeJson(text);
      case MARKDOWN -> diff.writeMarkdown(text);
      default -> diff.writeText(style(), text);
    }
    deliver();
  }

  private TextStyle style() throws IOException, InterruptedException {
    return output == null ? Terminal.style(FileDescriptor.out) : TextStyle.PLAIN;
  }

  /** A report can be made again, but a profile cannot. Only a Coz file may replace another. */
  private void protect(List<Path> inputs) throws IOException {
    if (output == null || !Files.isRegularFile(output)) {
      return;
    }
    boolean profile = Profile.isOwn(output) || (format != Format.COZ && Profile.isForeign(output));
    for (Path input : inputs) {
      profile |= Files.exists(input) && Files.isSameFile(input, output);
    }
    if (profile) {
      throw new BadInputException("--output: " + quote(output) + " is a profile, and is not overwritten.");
    }
  }

  private void deliver() throws IOException {
    if (output == null) {
      Terminal.writer(FileDescriptor.out).append(text).flush();
      return;
    }
    try (FileOutputStream file = new FileOutputStream(output.toFile())) {
      file.write(text.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new IOException("Cannot write the report: " + e.getMessage(), e);
    }
  }
}
