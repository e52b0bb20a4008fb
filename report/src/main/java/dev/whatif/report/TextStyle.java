package dev.whatif.report;

/**
 * What the reader's terminal can show.
 *
 * @param width in columns; a terminal narrower than 20 is taken to have 20
 */
public record TextStyle(int width, boolean colour) {
  /** For a pipe or a file: lines stay whole, so that they can be searched. */
  public static final TextStyle PLAIN = new TextStyle(Integer.MAX_VALUE, false);

  public TextStyle {
    width = Math.max(20, width);
  }
}
