package dev.whatif.profile;

/**
 * Code that an experiment can speed up: one line, or a method with its overloads.
 *
 * @param className the binary name, as in {@code com.acme.Cart$Item}
 * @param method the name in the class file, as in {@code total}, {@code <init>} or {@code lambda$total$0}
 * @param line the line number, or 0 for the whole method
 */
public record Target(String className, String method, int line) {
  /** Whether this is one line of its method. */
  public boolean isLine() {
    return line > 0;
  }

  /** The target as a SPEC. */
  @Override
  public String toString() {
    return isLine() ? className + ":" + line : className + "#" + method;
  }
}
