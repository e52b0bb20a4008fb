package dev.whatif;

import org.jspecify.annotations.Nullable;

/** The agent replaces these bodies with calls to its hooks of the same names. */
final class Bridge {
  static final long NO_SPAN = Long.MIN_VALUE;

  private Bridge() {}

  static void visit(String name) {}

  static long spanStart() {
    return NO_SPAN;
  }

  static void spanEnd(String name, long start) {}

  static @Nullable Object enterRegion(String name) {
    return null;
  }

  static @Nullable Object enterExclusion() {
    return null;
  }

  static @Nullable Object captureContext() {
    return null;
  }

  static @Nullable Object enterContext(Object context) {
    return null;
  }

  static void setAttribute(Object scope, String key, @Nullable Object value) {}

  static void closeScope(@Nullable Object scope, boolean completed) {}
}
