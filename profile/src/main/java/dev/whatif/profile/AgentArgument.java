package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.profile.Option.Setting;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The syntax of what follows {@code -javaagent:whatif-agent.jar=}: settings between commas, with {@code %XX} escapes. */
final class AgentArgument {
  private AgentArgument() {}

  static List<Setting> parse(String text) {
    List<Setting> settings = new ArrayList<>();
    int start = 0;
    boolean inParentheses = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '(' || c == ')') {
        inParentheses = c == '(' && text.indexOf(')', i) > 0;
      } else if (c == ',' && !inParentheses && startsSetting(text, i + 1)) {
        settings.add(setting(text.substring(start, i)));
        start = i + 1;
      }
    }
    if (start < text.length()) {
      settings.add(setting(text.substring(start)));
    }
    return settings;
  }

  /** A word of letters and hyphens starts a setting. A number or a dotted name continues a list. */
  private static boolean startsSetting(String text, int start) {
    int end = start;
    while (end < text.length() && (Character.isLetter(text.charAt(end)) || text.charAt(end) == '-')) {
      end++;
    }
    return end == text.length() || (end > start && (text.charAt(end) == '=' || text.charAt(end) == ','));
  }

  private static Setting setting(String text) {
    int equals = text.indexOf('=');
    String key = equals < 0 ? text : text.substring(0, equals);
    List<String> keys = new ArrayList<>();
    for (Option option : Option.values()) {
      if (option.key().equals(key)) {
        if (equals < 0 && !option.isFlag()) {
          throw new BadInputException(key + " needs a value, as in " + key + "=" + option.label() + ".");
        }
        return new Setting(option, equals < 0 ? "true" : unescape(text.substring(equals + 1)));
      }
      keys.add(option.key());
    }
    String hint = NearMatches.hint(key, keys);
    throw new BadInputException(
        "Unknown option " + quote(key) + "." + (hint.isEmpty() ? " The options are " + String.join(", ", keys) + "." : hint));
  }

  static String format(List<Setting> settings) {
    StringBuilder out = new StringBuilder();
    for (Setting setting : settings) {
      out.append(out.isEmpty() ? "" : ",").append(setting.option().key()).append('=');
      for (byte b : setting.value().getBytes(UTF_8)) {
        if (b > 0 && (Character.isLetterOrDigit(b) || "./:#_-".indexOf(b) >= 0)) {
          out.append((char) b);
        } else {
          out.append('%').append(HexFormat.of().toHexDigits(b));
        }
      }
    }
    return out.toString();
  }

  /** Unlike in a URL, a percent sign without two hexadecimal digits stands for itself, as in {@code 5%}. */
  private static String unescape(String text) {
    byte[] in = text.getBytes(UTF_8);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < in.length; i++) {
      if (in[i] == '%' && i + 2 < in.length && HexFormat.isHexDigit(in[i + 1] & 0xFF) && HexFormat.isHexDigit(in[i + 2] & 0xFF)) {
        out.write(HexFormat.fromHexDigit(in[i + 1]) << 4 | HexFormat.fromHexDigit(in[i + 2]));
        i += 2;
      } else {
        out.write(in[i]);
      }
    }
    return out.toString(UTF_8);
  }
}
