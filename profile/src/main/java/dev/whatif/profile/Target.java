package dev.whatif.profile;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Code that an experiment can speed up: one line, a method with its overloads, or a region.
 *
 * @param className the binary name, as in {@code com.acme.Cart$Item}
 * @param method the name in the class file, as in {@code total}, {@code <init>} or {@code lambda$total$0}
 * @param line the line number in the class file, or 0 for the whole method
 * @param inclusive whether all that the code calls and submits counts too. A region does, and has its SPEC as {@code method}.
 * @param within empty, or the callers and regions in which alone the code counts, as in {@code @Shop#pay@region:checkout}
 * @param process the member of a group of JVMs that runs it; empty outside a group
 * @param source follows from the class and the line, and is not always known, so it has no say in which targets are equal
 */
public record Target(String className, String method, int line, boolean inclusive, String within, String process, Source source)
    implements Serializable {
  /** A target whose file is unknown. */
  public Target(String className, String method, int line, boolean inclusive, String within, String process) {
    this(className, method, line, inclusive, within, process, new Source(className, "", line));
  }

  /** A target outside a group. */
  public Target(String className, String method, int line, boolean inclusive, String within) {
    this(className, method, line, inclusive, within, "");
  }

  /** A line or method for its own time, from any caller. */
  public Target(String className, String method, int line) {
    this(className, method, line, false, "");
  }

  /** All the time in the regions that match. */
  public static Target of(RegionSpec region) {
    return new Target("", region.toString(), 0, true, "");
  }

  public boolean isRegion() {
    return inclusive && className.isEmpty();
  }

  /** Whether a thread's regions and logical callers have no say in what counts. */
  public boolean isPlain() {
    return !inclusive && within.isEmpty();
  }

  /** The same line or method for its own time, from any caller. */
  public Target plain() {
    return new Target(className, method, line, false, "", process, source);
  }

  /** The same code in this process. */
  public Target in(String label) {
    return new Target(className, method, line, inclusive, within, label, source);
  }

  /** The same code, known to be written there. */
  public Target writtenAt(Source known) {
    return new Target(className, method, line, inclusive, within, process, known);
  }

  /** Whether the code is written in another class or on another line than the class file says. */
  public boolean isMoved() {
    return source.line() != line || !source.className().equals(className);
  }

  /** The method that holds this target, for its own time. */
  public Target wholeMethod() {
    return new Target(className, method, 0, false, "", process);
  }

  /** Whether this is one line of its method. */
  public boolean isLine() {
    return line > 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target that && line == that.line && inclusive == that.inclusive && className.equals(that.className)
        && method.equals(that.method) && within.equals(that.within) && process.equals(that.process);
  }

  @Override
  public int hashCode() {
    return Objects.hash(className, method, line, inclusive, within, process);
  }

  /** The target as a SPEC. */
  @Override
  public String toString() {
    String code = isRegion() ? method
        : isLine() ? (isMoved() ? source.fileName() : className) + ":" + source.line()
        : className + "#" + method + (inclusive ? "+" : "");
    return code.concat(within);
  }
}
