package dev.whatif.report.internal;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts text into Markdown so that it stays text. */
public final class Markdown {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w$][\\w$.#:/ +=,()@-]*");
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#]");

  private Markdown() {}

  public static String text(String text) {
    String escaped = MARKUP.matcher(Words.printable(text)).replaceAll("\\\\$0");
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "&#64;");
  }

  /** As code, unless the name holds something that could end the code or its table cell. */
  public static String name(String name) {
    return PLAIN_NAME.matcher(name).matches() ? "`" + name + "`" : text(name);
  }

  /** The cells are Markdown already. */
  public static String table(List<String> headings, List<List<String>> rows) {
    StringBuilder table = new StringBuilder("\n" + row(headings) + row(Collections.nCopies(headings.size(), "---")));
    rows.forEach(cells -> table.append(row(cells)));
    return table.toString();
  }

  /** Empty if there are no items. */
  public static String list(String heading, List<String> items) {
    return items.isEmpty() ? ""
        : items.stream().map(item -> "- " + text(item) + "\n").collect(Collectors.joining("", "\n### " + heading + "\n\n", ""));
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
