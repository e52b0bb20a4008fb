package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.Option.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The options in a project's {@code whatif.properties}. Whatever is wrong with it is a {@link BadInputException}. */
public final class OptionsFile {
  public static final String NAME = "whatif.properties";

  private static final String SOURCE = "source";
  /** These choose the command, and are no matter for a file. */
  private static final Set<Option> COMMANDS = EnumSet.of(Option.VERIFY, Option.SUGGEST);
  /** Each excludes the other, so giving one overrides both. */
  private static final Set<Option> ENDINGS = EnumSet.of(Option.DURATION, Option.RUNS);

  private final Path folder;
  private final List<Setting> settings = new ArrayList<>();
  private final List<Path> sources = new ArrayList<>();

  private OptionsFile(Path folder) {
    this.folder = folder;
  }

  /** Reads the file in this folder. If there is none, there are no options. */
  public static OptionsFile in(Path folder) {
    OptionsFile options = new OptionsFile(folder);
    Path file = folder.resolve(NAME);
    if (Files.exists(file)) {
      try {
        PropertyLine.readAll(file).forEach(line -> options.add(line, file + ", line " + line.number()));
      } catch (IOException e) {
        throw new BadInputException("Cannot read " + quote(file) + ": " + e);
      }
    }
    return options;
  }

  /** Reads keys and values from another place, such as a build's own file, by the same rules. */
  public static OptionsFile of(Path folder, String place, List<Map.Entry<String, String>> properties) {
    OptionsFile options = new OptionsFile(folder);
    properties.forEach(property -> options.add(new PropertyLine(0, property.getKey(), property.getValue()), place));
    return options;
  }

  private void add(PropertyLine line, String place) {
    try {
      if (plain(line.key()).equals(SOURCE)) {
        line.items().forEach(item -> sources.add(path(item)));
        return;
      }
      Option option = optionNamed(line.key());
      if (line.value().isEmpty() && !option.isFlag()) {
        throw new BadInputException(option.key() + " needs a value.");
      }
      for (String value : option.repeatable() ? line.items() : List.of(line.value())) {
        settings.add(new Setting(option, normalised(option, value)));
      }
      Options.of(settings);
    } catch (BadInputException e) {
      throw new BadInputException(place + ": " + e.getMessage().replaceAll("(^| )--(?=\\w)", "$1"));
    }
  }

  private static Option optionNamed(String key) {
    List<String> keys = new ArrayList<>(List.of(SOURCE));
    for (Option option : EnumSet.complementOf(EnumSet.copyOf(COMMANDS))) {
      if (plain(option.key()).equals(plain(key))) {
        return option;
      }
      keys.add(option.key());
    }
    String hint = NearMatches.hint(key, keys);
    throw new BadInputException(
        "Unknown option " + quote(key) + "." + (hint.isEmpty() ? " The options are " + String.join(", ", keys) + "." : hint));
  }

  /** {@code until-settled}, {@code untilSettled} and {@code whatif.until.settled} are one key. */
  private static String plain(String key) {
    return key.toLowerCase(Locale.ROOT).replaceFirst("^whatif\\.", "").replaceAll("[-_.]", "");
  }

  private String normalised(Option option, String value) {
    if (option.isFlag() && value.isEmpty()) {
      return "true";
    }
    if (option.isFlag() || option.label().equals(Option.DURATION.label())) {
      return value.toLowerCase(Locale.ROOT);
    }
    return option == Option.OUTPUT ? path(value).toString() : value;
  }

  /** One file serves a team on Windows and Unix, so either slash divides a path. */
  private Path path(String value) {
    if (File.separatorChar == '/' && value.matches("[A-Za-z]:[/\\\\].*|\\\\\\\\.*")) {
      throw new BadInputException(quote(value) + " is a path on Windows. A path relative to the file works everywhere.");
    }
    return folder.resolve(OptionValues.file(value.replace('\\', '/')));
  }

  /** The file's settings that these leave open. An option that was given replaces all of the file's values for it. */
  public List<Setting> notOverriddenBy(List<Setting> given) {
    Set<Option> overridden = EnumSet.noneOf(Option.class);
    given.forEach(setting -> overridden.addAll(ENDINGS.contains(setting.option()) ? ENDINGS : Set.of(setting.option())));
    return settings.stream().filter(setting -> !overridden.contains(setting.option())).toList();
  }

  /** Where reports look for source files. */
  public List<Path> sources() {
    return List.copyOf(sources);
  }
}
