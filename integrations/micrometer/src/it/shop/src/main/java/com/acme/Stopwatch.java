package com.acme;

import java.time.Duration;

/** Reads the clock in a class that knows nothing of Micrometer. */
final class Stopwatch {
  private final long start = System.nanoTime();

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
