package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A key and its value. {@link java.util.Properties} would drop all but the last of a repeated key and the backslashes of a
 * Windows path, and knows no line numbers.
 */
record PropertyLine(int number, String key, String value) {
  private static final int MAX_BYTES = 16 * 1024;
  private static final Pattern KEY_AND_VALUE = Pattern.compile("(?s)([^\\s=:]*)\\s*[=:]?\\s*(.*)");
  /** What {@code Properties.store} and IDEs write. Two backslashes that start a value name a Windows server. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([ !#:=]|(?<!^.)\\\\))");

  static List<PropertyLine> readAll(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new BadInputException(quote(file) + " is not a file of at most " + MAX_BYTES / 1024 + " KiB.");
    }
    List<String> lines = decode(Files.readAllBytes(file)).lines().map(String::strip).toList();
    List<PropertyLine> properties = new ArrayList<>();
    int next = 0;
    while (next < lines.size()) {
      String text = lines.get(next++);
      int number = next;
      if (text.isEmpty() || text.startsWith("#") || text.startsWith("!")) {
        continue;
      }
      // After any other character, a last backslash ends the name of a folder.
      while (text.matches("(?s).*[\\s,=]\\\\")) {
        text = text.substring(0, text.length() - 1) + (next < lines.size() ? lines.get(next++) : "");
      }
      Matcher parts = KEY_AND_VALUE.matcher(text.strip());
      if (parts.matches()) {
        properties.add(new PropertyLine(number, parts.group(1), unquoted(unescaped(parts.group(2)))));
      }
    }
    return properties;
  }

  private static String decode(byte[] bytes) {
    boolean wide = bytes.length >= 2 && (bytes[0] & 0xFE) == 0xFE && (bytes[0] ^ bytes[1]) == 1;
    String text = new String(bytes, wide ? UTF_16 : UTF_8);
    return text.contains("\uFFFD") ? new String(bytes, ISO_8859_1) : text.replace("\uFEFF", "");
  }

  private static String unescaped(String value) {
    return ESCAPE.matcher(value).replaceAll(escape -> Matcher.quoteReplacement(
        escape.group(1) == null ? escape.group(2) : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  private static String unquoted(String value) {
    return value.replaceFirst("^'([^']*)'$|^\"([^\"]*)\"$", "$1$2");
  }

  /** The value as a list. A comma between a method's parameters divides nothing. */
  List<String> items() {
    return Pattern.compile(",(?![^(]*\\))").splitAsStream(value).map(item -> unquoted(item.strip()))
        .filter(item -> !item.isEmpty()).toList();
  }
}
