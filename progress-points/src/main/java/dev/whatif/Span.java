package dev.whatif;

import java.util.concurrent.atomic.AtomicBoolean;

/** One piece of work whose latency matters. Only the first {@link #close} or {@link #cancel} counts. */
public final class Span implements AutoCloseable {
  static final Span NONE = new Span("", Bridge.NO_SPAN);

  private final String name;
  private final long start;
  private final AtomicBoolean ended = new AtomicBoolean();

  Span(String name, long start) {
    this.name = name;
    this.start = start;
  }

  /** Ends the span. Any thread may call this. */
  @Override
  public void close() {
    if (end()) {
      Bridge.spanEnd(name, start);
    }
  }

  /** Ends the span without counting it, as for a request that failed. */
  public void cancel() {
    end();
  }

  private boolean end() {
    return start != Bridge.NO_SPAN && ended.compareAndSet(false, true);
  }
}
