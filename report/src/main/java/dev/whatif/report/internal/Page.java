package dev.whatif.report.internal;

import dev.whatif.report.TextStyle;
import java.util.List;

/** Lines for a terminal: wrapped to its width, and with nothing in them that could steer it. */
public final class Page {
  private final TextStyle style;
  private final StringBuilder text = new StringBuilder();

  /** How a line looks, by its ANSI code. */
  public enum Tone {
    PLAIN(0),
    HEADING(1),
    DETAIL(2),
    GOOD(32),
    WARNING(33);

    private final int code;

    Tone(int code) {
      this.code = code;
    }
  }

  public Page(TextStyle style) {
    this.style = style;
  }

  public void add(String line) {
    add(Tone.PLAIN, line);
  }

  /** A line that is too long goes on below, a little further in. */
  public void add(Tone tone, String line) {
    String rest = Words.printable(line).stripTrailing();
    String indent = " ".repeat(Math.min(rest.length() - rest.stripLeading().length() + 2, style.width() / 2));
    while (!fits(rest)) {
      int end = 0;
      for (int used = width(rest.codePointAt(0)); used <= style.width(); used += width(rest.codePointAt(end))) {
        end = rest.offsetByCodePoints(end, 1);
      }
      int space = rest.lastIndexOf(' ', end);
      end = space > Math.max(indent.length(), end / 2) ? space : end;
      emit(tone, rest.substring(0, end).stripTrailing());
      rest = indent + rest.substring(end).stripLeading();
    }
    emit(tone, rest);
  }

  /** Adds a heading and its rows, unless there are none. */
  public void section(String heading, List<String> rows) {
    if (!rows.isEmpty()) {
      add("");
      add(Tone.HEADING, heading);
      rows.forEach(row -> add("  " + row));
    }
  }

  public boolean fits(String line) {
    return width(line) <= style.width();
  }

  private void emit(Tone tone, String line) {
    text.append(style.colour() && tone != Tone.PLAIN ? "\u001b[" + tone.code + "m" + line + "\u001b[0m" : line).append('\n');
  }

  public static String padded(String cell, int width) {
    return cell + " ".repeat(Math.max(0, width - width(cell)));
  }

  /** The columns that the text takes. */
  public static int width(String cell) {
    return Words.printable(cell).codePoints().map(Page::width).sum();
  }

  private static int width(int code) {
    boolean eastAsian = (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF00 && code <= 0xFF60);
    return eastAsian || code >= 0x1F300 ? 2 : 1;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
