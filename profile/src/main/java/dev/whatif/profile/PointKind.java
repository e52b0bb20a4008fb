package dev.whatif.profile;

/** What a progress point measures. */
public enum PointKind {
  /** Visits per second. */
  THROUGHPUT,
  /** The time from a span's beginning to its end. */
  LATENCY,
  /** The length of a batch job. Each run is then one experiment of one window. */
  RUN_TIME
}
