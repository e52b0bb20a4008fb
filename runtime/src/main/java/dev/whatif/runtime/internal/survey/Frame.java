package dev.whatif.runtime.internal.survey;

import java.util.ArrayList;
import java.util.List;

/**
 * One frame of a stack. Stacks list their innermost frame first.
 *
 * @param className the binary name
 * @param line the line number, or 0 or less if it is unknown
 */
public record Frame(String className, String method, int line) {
  /** The line of a native method, as in {@link StackTraceElement}. */
  static final int NATIVE = -2;

  static List<Frame> of(StackTraceElement[] stack) {
    List<Frame> frames = new ArrayList<>(stack.length);
    for (StackTraceElement element : stack) {
      frames.add(new Frame(element.getClassName(), element.getMethodName(), element.getLineNumber()));
    }
    return frames;
  }
}
