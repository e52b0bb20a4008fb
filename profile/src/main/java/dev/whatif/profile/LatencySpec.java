package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import org.jspecify.annotations.Nullable;

/**
 * What {@code --latency} times.
 *
 * @param end null to time the calls of the method {@code begin}
 */
public record LatencySpec(Spec begin, @Nullable Spec end) {
  /** Reads {@code METHOD} or {@code BEGIN..END}, or throws {@link BadInputException}. */
  public static LatencySpec parse(String text) {
    int dots = separator(text);
    if (dots >= 0) {
      return new LatencySpec(Spec.parse(text.substring(0, dots)), Spec.parse(text.substring(dots + 2)));
    }
    Spec method = Spec.parse(text);
    if (method.line() > 0) {
      throw new BadInputException(quote(text) + " is one line, which has no latency. Name a method, or write BEGIN..END, as in "
          + text + ".." + method.className() + ":" + (method.line() + 5) + ".");
    }
    return new LatencySpec(method, null);
  }

  /** Dots within parentheses belong to a variable-arity parameter. */
  private static int separator(String text) {
    int dots = text.indexOf("..");
    while (dots >= 0 && text.lastIndexOf('(', dots) > text.lastIndexOf(')', dots)) {
      dots = text.indexOf("..", dots + 2);
    }
    return dots;
  }

  @Override
  public String toString() {
    return end == null ? begin.toString() : begin + ".." + end;
  }
}
