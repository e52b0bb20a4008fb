package dev.whatif;

/** Progress points in code. Names should be constants: a run keeps a limited number of them. */
public final class Progress {
  private Progress() {}

  /** Counts one finished unit of work at the throughput point of this name. */
  public static void mark(String name) {
    Bridge.visit(name);
  }

  /** Begins a span at the latency point of this name. Close it when the work is done, on any thread. */
  public static Span begin(String name) {
    long start = Bridge.spanStart();
    return start == Bridge.NO_SPAN ? Span.NONE : new Span(name, start);
  }
}
