package dev.whatif.spark.internal.driver;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.NearMatches;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.profile.Spec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The {@code spark.whatif.*} settings, checked. */
public record Settings(Options forDriver, String forExecutors) {
  public static final String PREFIX = "spark.whatif.";

  private static final Set<Option> OF_EXECUTORS =
      EnumSet.of(Option.SCOPE, Option.EXCLUDE, Option.TARGET, Option.MODE, Option.BACKEND, Option.DURATION);
  private static final Set<Option> OF_DRIVER = EnumSet.of(
      Option.SPEEDUPS, Option.UNTIL_SETTLED, Option.MAX_SLOWDOWN, Option.SURVEY_ONLY, Option.SEED, Option.FACT, Option.OUTPUT,
      Option.SERIES);
  /** A key can be set only once, so its values have commas between them, as elsewhere in Spark. */
  private static final String COMMA_OUTSIDE_PARENTHESES = ",(?![^(]*\\))";

  /** Reads values by key, without the prefix, or throws {@link BadInputException}. */
  public static Settings of(Map<String, String> given, Application application) {
    List<Setting> settings = new ArrayList<>();
    new TreeMap<>(given).forEach((key, values) -> {
      Option option = optionOf(key);
      for (String value : option.repeatable() ? values.split(COMMA_OUTSIDE_PARENTHESES, -1) : new String[] {values}) {
        settings.add(new Setting(option, value.strip()));
      }
    });
    if (!given.containsKey(Option.SCOPE.key())) {
      if (application.ownCode() == null) {
        throw new BadInputException("No class of yours started Spark, so name the packages to profile in " + PREFIX + "scope.");
      }
      settings.add(new Setting(Option.SCOPE, application.ownCode()));
    }
    Options options = check(settings);
    settings.removeIf(setting -> !OF_EXECUTORS.contains(setting.option()));
    return new Settings(options, Options.of(settings).toAgentArgument());
  }

  private static Option optionOf(String key) {
    List<String> keys = new ArrayList<>();
    for (Option option : Option.values()) {
      if (OF_EXECUTORS.contains(option) || OF_DRIVER.contains(option)) {
        if (option.key().equals(key)) {
          return option;
        }
        keys.add(option.key());
      }
    }
    String hint = NearMatches.hint(key, keys);
    throw new BadInputException(BadInputException.quote(PREFIX + key) + " is not an option for Spark."
        + (hint.isEmpty() ? " The options are " + String.join(", ", keys) + "." : hint));
  }

  private static Options check(List<Setting> settings) {
    Options options;
    try {
      options = Options.of(settings);
    } catch (BadInputException e) {
      throw new BadInputException(e.getMessage().replaceAll("(^| )--(?=[a-z])", "$1" + PREFIX));
    }
    for (Spec target : options.targets()) {
      if (!target.isPlain()) {
        throw new BadInputException(
            PREFIX + "target takes only lines and methods, but got " + BadInputException.quote(target) + ".");
      }
    }
    return options;
  }
}
