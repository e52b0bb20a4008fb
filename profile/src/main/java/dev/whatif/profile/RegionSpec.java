package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The user's name for regions: {@code region:pricing}, {@code region:/checkout/pricing} or {@code region:pricing(cart=large)}.
 *
 * @param path what a region's path must end in
 * @param whole whether that must be all of its path
 * @param attributes what the region, or one around it, must have
 */
public record RegionSpec(List<String> path, boolean whole, Map<String, String> attributes) {
  public static final String PREFIX = "region:";
  /** Longer names, keys and values are cut. */
  public static final int MAX_LENGTH = 100;

  /** Reads text that starts with {@link #PREFIX}, or throws {@link BadInputException}. */
  public static RegionSpec parse(String text) {
    int open = text.indexOf('(');
    String names = text.substring(PREFIX.length(), open < 0 ? text.length() : open).strip();
    boolean whole = names.startsWith("/");
    List<String> path = new ArrayList<>();
    for (String name : names.substring(whole ? 1 : 0).split("/", -1)) {
      path.add(checked(text, name, cleanName(name)));
    }
    if (open >= 0 && !text.endsWith(")")) {
      throw bad(text, "the attributes must end with ')'");
    }
    Map<String, String> attributes = new TreeMap<>();
    for (String pair : open < 0 ? new String[0] : text.substring(open + 1, text.length() - 1).split(",", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw bad(text, quote(pair) + " is not KEY=VALUE");
      }
      if (attributes.put(checked(text, parts[0], cleanName(parts[0])), checked(text, parts[1], cleanValue(parts[1]))) != null) {
        throw bad(text, "it gives " + quote(parts[0]) + " twice");
      }
    }
    return new RegionSpec(List.copyOf(path), whole, Collections.unmodifiableMap(attributes));
  }

  private static String checked(String text, String typed, String clean) {
    if (!clean.equals(typed.strip())) {
      throw bad(text, typed.isBlank() ? "a name or a value is empty" : "whatif spells " + quote(typed) + " as " + quote(clean));
    }
    return clean;
  }

  private static BadInputException bad(String text, String why) {
    return new BadInputException(quote(text) + " does not name a region: " + why
        + ". Write region:pricing, region:checkout/pricing or region:pricing(cart=large).");
  }

  /** A program's name for a region or a key, as a SPEC can hold it. */
  public static String cleanName(String name) {
    return clean(name, "(),=@");
  }

  /** The same for a value. */
  public static String cleanValue(String value) {
    return clean(value, "(),");
  }

  private static String clean(String text, String reserved) {
    String stripped = text.strip();
    char[] letters = stripped.substring(0, Math.min(MAX_LENGTH, stripped.length())).strip().toCharArray();
    for (int i = 0; i < letters.length; i++) {
      boolean halfAPair = i == letters.length - 1 && Character.isHighSurrogate(letters[i]);
      if (reserved.indexOf(letters[i]) >= 0 || Character.isISOControl(letters[i]) || halfAPair) {
        letters[i] = '_';
      }
    }
    return letters.length == 0 ? "_" : new String(letters);
  }

  /** Whether this names the region with that path, whatever its attributes. */
  public boolean matchesPath(List<String> actual) {
    int extra = actual.size() - path.size();
    return (whole ? extra == 0 : extra >= 0) && actual.subList(extra, actual.size()).equals(path);
  }

  /** The SPEC, with its attributes in the order of their keys. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(PREFIX).append(whole ? "/" : "").append(String.join("/", path));
    char separator = '(';
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      text.append(separator).append(attribute.getKey()).append('=').append(attribute.getValue());
      separator = ',';
    }
    return text.append(attributes.isEmpty() ? "" : ")").toString();
  }
}
