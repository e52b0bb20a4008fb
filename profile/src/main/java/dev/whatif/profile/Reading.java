package dev.whatif.profile;

import java.util.List;

/**
 * What one progress point saw in one window, from one visit to a later one.
 *
 * @param count visits, or ended spans
 * @param nanos the real time that those visits took
 * @param delayNanos the part of {@code nanos} that was inserted delay: virtual time is their difference
 * @param latencyNanos the sum of the spans' virtual lengths; 0 unless this is a latency point
 * @param latencies the virtual lengths of an even sample of the spans; empty unless this is a latency point
 */
public record Reading(
    String point, PointKind kind, long count, long nanos, long delayNanos, long latencyNanos, List<Long> latencies) {
  /** The most spans that one reading keeps. */
  public static final int MAX_LATENCIES = 128;
  /** Ends the name of a point that whatif chose by itself. */
  public static final String GUESS = " (chosen automatically)";

  public static boolean isGuess(String point) {
    return point.endsWith(GUESS);
  }
}
