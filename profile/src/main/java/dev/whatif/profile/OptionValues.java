package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads each kind of option value, or says what was expected. */
final class OptionValues {
  private static final String NUMBER = "[0-9]{1,9}(?:\\.[0-9]{1,9})?";
  /** At 100% a target's virtual clock would stand still. */
  private static final double MAX_SPEEDUP = 0.95;

  private OptionValues() {}

  static String groupName(String text) {
    if (!text.matches("[A-Za-z0-9_.-]{1,64}")) {
      throw new BadInputException(
          "expected up to 64 letters, digits, dots, hyphens and underscores, but got " + quote(text) + ".");
    }
    return text;
  }

  static String className(String text) {
    if (!JavaNames.isQualified(text)) {
      throw new BadInputException(quote(text) + " is not a class's name.");
    }
    return text;
  }

  static List<String> prefixes(String text) {
    List<String> prefixes = new ArrayList<>();
    for (String typed : text.split(",", -1)) {
      String prefix = typed.strip().replace('/', '.').replaceFirst("\\.\\*{0,2}$", "");
      if (!JavaNames.isQualified(prefix)) {
        throw expected("a package or class, such as com.acme", typed);
      }
      prefixes.add(prefix);
    }
    return prefixes;
  }

  static <E extends Enum<E>> E choice(String text, E[] choices) {
    List<String> names = new ArrayList<>();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
      names.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw expected(String.join(" or ", names), text);
  }

  static List<Double> speedups(String text) {
    TreeSet<Double> speedups = new TreeSet<>();
    for (String typed : text.split(",", -1)) {
      double speedup = percent(typed.strip());
      if (speedup > 0 && speedup < 0.01) {
        throw expected("0, or a percentage from 1 to 100, such as 25", typed);
      }
      speedups.add(Math.min(speedup, MAX_SPEEDUP));
    }
    speedups.remove(0.0);
    return List.copyOf(speedups);
  }

  static double slowdown(String text) {
    double slowdown = percent(text);
    if (slowdown == 0) {
      throw expected("a percentage above 0, such as 5%", text);
    }
    return slowdown;
  }

  private static double percent(String text) {
    double percent = text.matches(NUMBER + "%?") ? Double.parseDouble(text.replace("%", "")) : -1;
    if (percent < 0 || percent > 100) {
      throw expected("a percentage from 0 to 100", text);
    }
    return percent / 100;
  }

  static Duration duration(String text) {
    Matcher parts = Pattern.compile("(" + NUMBER + ")(ms|s|m|h|)").matcher(text);
    long millis = !parts.matches() ? 0 : Math.round(Double.parseDouble(parts.group(1)) * switch (parts.group(2)) {
      case "ms" -> 1;
      case "m" -> 60_000;
      case "h" -> 3_600_000;
      default -> 1000;
    });
    if (millis == 0 || millis > Duration.ofDays(365).toMillis()) {
      throw expected("a time from 1ms to a year, such as 500ms, 30s, 5m or 1h", text);
    }
    return Duration.ofMillis(millis);
  }

  static int runs(String text) {
    if (!text.matches("[1-9][0-9]{0,5}")) {
      throw expected("a whole number from 1 to 999999", text);
    }
    return Integer.parseInt(text);
  }

  static long seed(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw expected("a whole number", text);
    }
  }

  static boolean flag(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw expected("no value, true or false", text);
    }
    return text.equals("true");
  }

  static Path file(String text) {
    if (text.isEmpty()) {
      throw expected("a file's name", text);
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw expected("a file name that this system's locale can spell", text);
    }
  }

  private static BadInputException expected(String what, String text) {
    return new BadInputException("expected " + what + ", but got " + quote(text) + ".");
  }
}
