package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Micrometer's timers or counters as a progress point: {@code micrometer:orders} or {@code micrometer:orders(shop=web)}.
 *
 * @param text the whole as typed, which is the point's name
 * @param tags the tags that a meter must have, among any others
 */
public record MeterSpec(String text, PointKind kind, String name, Map<String, String> tags) {
  /** What tells a meter from a SPEC. */
  public static final String PREFIX = "micrometer:";

  /** Reads text that starts with {@link #PREFIX}, or throws {@link BadInputException}. */
  static MeterSpec parse(String text, PointKind kind) {
    int open = text.indexOf('(');
    String name = text.substring(PREFIX.length(), open < 0 ? text.length() : open).strip();
    if (name.isEmpty()) {
      throw bad(text, "the name is missing");
    }
    if (name.indexOf('{') >= 0 || name.indexOf('=') >= 0 || (open >= 0 && !text.endsWith(")"))) {
      throw bad(text, "tags go in parentheses at the end");
    }
    if (name.contains("..")) {
      throw bad(text, "a timer has its own beginning and end");
    }
    Map<String, String> tags = new TreeMap<>();
    for (String tag : open < 0 ? new String[0] : text.substring(open + 1, text.length() - 1).split(",", -1)) {
      int equals = tag.indexOf('=');
      String key = tag.substring(0, Math.max(0, equals)).strip();
      if (key.isEmpty()) {
        throw bad(text, quote(tag) + " is not KEY=VALUE");
      }
      if (tags.put(key, tag.substring(equals + 1).strip()) != null) {
        throw bad(text, "a meter has only one value for " + quote(key));
      }
    }
    return new MeterSpec(text, kind, name, Collections.unmodifiableMap(tags));
  }

  private static BadInputException bad(String text, String why) {
    return new BadInputException(quote(text) + " is not a meter: " + why
        + ". Write micrometer:orders.placed or micrometer:http.server.requests(uri=/cart,status=200).");
  }
}
