package dev.whatif;

/** The agent replaces these bodies with calls to its hooks of the same names. */
final class Bridge {
  static final long NO_SPAN = Long.MIN_VALUE;

  private Bridge() {}

  static void visit(String name) {}

  static long spanStart() {
    return NO_SPAN;
  }

  static void spanEnd(String name, long start) {}
}
