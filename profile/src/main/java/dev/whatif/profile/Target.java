package dev.whatif.profile;

/**
 * Code that an experiment can speed up: one line, or a method with its overloads.
 *
 * @param className the binary name, as in {@code com.acme.Cart$Item}
 * @param method the name in the class file, as in {@code total}, {@code <init>} or {@code lambda$total$0}
 * @param line the line number, or 0 for the whole method
 * @param process the member of a group of JVMs that runs it; empty outside a group
 */
public record Target(String className, String method, int line, String process) {
  /** A target outside a group. */
  public Target(String className, String method, int line) {
    this(className, method, line, "");
  }

  /** The same code in this process. */
  public Target in(String label) {
    return new Target(className, method, line, label);
  }

  /** The method that holds this target. */
  public Target wholeMethod() {
    return new Target(className, method, 0, process);
  }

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
