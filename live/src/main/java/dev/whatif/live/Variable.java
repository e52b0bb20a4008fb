package dev.whatif.live;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.NearMatches;
import dev.whatif.profile.Option;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry's definitions. A setting is an {@link Option} that can change while the agent runs. */
public enum Variable {
  SCOPE(Option.SCOPE, Type.LIST),
  EXCLUDE(Option.EXCLUDE, Type.LIST),
  TARGET(Option.TARGET, Type.LIST),
  SPEEDUPS(Option.SPEEDUPS, Type.PERCENTS),
  MAX_SLOWDOWN(Option.MAX_SLOWDOWN, Type.PERCENT),
  PAUSED(Option.PAUSED, Type.FLAG),
  STATE(Type.TEXT, "One of starting, active, paused, finished and disabled."),
  FAILURE(Type.TEXT, "Why the agent is disabled."),
  EXPERIMENTS(Type.COUNT, "The experiments written to the profile."),
  VISITS(Type.COUNT, "The visits to all progress points."),
  DELAY_INSERTED(Type.NANOSECONDS, "How far experiments have held the program back."),
  SAMPLES_DROPPED(Type.COUNT, "The stack samples lost to a stack that could not be walked, or to a full table.");

  /** How a value is written. */
  public enum Type {
    /** Values of a repeatable option, with semicolons between them. */
    LIST,
    PERCENTS,
    PERCENT,
    FLAG,
    TEXT,
    COUNT,
    NANOSECONDS
  }

  private final @Nullable Option option;
  private final Type type;
  private final String help;

  Variable(Option option, Type type) {
    this.option = option;
    this.type = type;
    help = option.help();
  }

  Variable(Type type, String help) {
    option = null;
    this.type = type;
    this.help = help;
  }

  /** The variable that a user means. */
  public static Variable named(String key) {
    for (Variable variable : values()) {
      if (variable.key().equalsIgnoreCase(key)) {
        return variable;
      }
    }
    List<String> keys = Stream.of(values()).map(Variable::key).toList();
    String hint = NearMatches.hint(key, keys);
    throw new BadInputException("There is no setting or counter named " + quote(key) + "."
        + (hint.isEmpty() ? " The names are " + String.join(", ", keys) + "." : hint));
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The name of the MXBean's attribute. */
  public String attribute() {
    StringBuilder attribute = new StringBuilder();
    for (String word : name().split("_", -1)) {
      attribute.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
    }
    return attribute.toString();
  }

  /** The option behind a setting; null for what can only be read. */
  public @Nullable Option option() {
    return option;
  }

  public Type type() {
    return type;
  }

  /** Whether it is a number that only ever rises. */
  public boolean isCounter() {
    return type == Type.COUNT || type == Type.NANOSECONDS;
  }

  /** What it is, as in {@code setting, percent}. */
  public String kind() {
    return (option != null ? "setting, " : isCounter() ? "counter, " : "read-only, ") + type.name().toLowerCase(Locale.ROOT);
  }

  public String help() {
    return help;
  }
}
