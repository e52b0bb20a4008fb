package dev.whatif.runtime.internal.lifecycle;

import dev.whatif.profile.BadInputException;
import dev.whatif.runtime.internal.survey.BackendException;
import java.io.UncheckedIOException;

/** Puts a failure into one line. */
public final class Failures {
  private Failures() {}

  public static String describe(Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      return "the JVM ran out of memory (" + cause.getMessage() + ")";
    }
    boolean explained = cause instanceof BadInputException || cause instanceof BackendException
        || cause instanceof UncheckedIOException || cause instanceof IllegalStateException;
    StackTraceElement[] stack = cause.getStackTrace();
    String place = stack.length > 0 ? " at " + stack[0] : "";
    String text = explained && cause.getMessage() != null ? cause.getMessage() : cause + place;
    return text.replaceAll("\\R", " ");
  }
}
