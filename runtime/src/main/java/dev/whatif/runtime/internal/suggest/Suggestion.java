package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A method that returns steadily, and how much it looks like the program's unit of work.
 *
 * @param work the method whose samples stand for it
 * @param rate returns per second
 * @param cpuShare of the program's CPU time
 * @param score roughly the threads that it keeps busy, raised for a request handler and lowered for each doubt
 * @param handles what it counts, if it is a known request handler
 * @param doubts why it may not be the program's work
 */
record Suggestion(
    Spec spec, Target work, Usage usage, double rate, double cpuShare, double score, @Nullable String handles,
    List<String> doubts) {
  private static final String TOO_QUICK = "it returns at once, so it may be an idle poll";
  /** A little more than a thread that only waits. */
  private static final double CONVINCING_SCORE = 0.15;
  private static final double HANDLER_FACTOR = 4;
  /** A message may be only part of a request, so a count of the same work's requests must win, whatever chance sampled. */
  private static final double MESSAGE_FACTOR = 0.8;
  /** So that a lightly loaded server beats an idle loop, but a metrics endpoint does not beat real work. */
  private static final double HANDLER_FLOOR = 0.05;
  private static final double SHORTEST_WORK_NANOS = 200;
  private static final double LITTLE = 0.1;

  /**
   * Judges a method.
   *
   * @param nanos how long it was watched
   * @param cpuNanos the whole program's CPU time meanwhile
   */
  static Suggestion of(Scout.Prospect prospect, Usage usage, double rate, long nanos, long cpuNanos, boolean daemon) {
    double score = usage.weight() / nanos;
    double busy = usage.nanos() / (double) nanos;
    String handles = prospect.handles() == null && usage.readsNettyMessages ? "Netty messages" : prospect.handles();
    List<String> doubts = new ArrayList<>();
    if (handles != null) {
      score = HANDLER_FACTOR * (score + HANDLER_FLOOR) * (prospect.handles() == null ? MESSAGE_FACTOR : 1);
    } else {
      if (busy < LITTLE) {
        doubts.add("it is seldom running, so it may be housekeeping");
      } else if (usage.cpuNanos < LITTLE * usage.nanos()) {
        doubts.add("it mostly waits, so it may be an idle poll");
      } else if (busy * 1e9 / rate < SHORTEST_WORK_NANOS) {
        doubts.add(TOO_QUICK);
        score *= 0.05;
      }
      if (2 * usage.scheduledNanos > usage.nanos()) {
        doubts.add("a timer starts it");
        score *= 0.1;
      } else if (daemon) {
        doubts.add("it runs on a daemon thread");
        score *= 0.25;
      }
      score *= usage.nearScope ? 1 : 0.5;
    }
    return new Suggestion(prospect.spec(), prospect.work(), usage, rate, usage.cpuNanos / (double) Math.max(1, cpuNanos), score,
        handles, List.copyOf(doubts));
  }

  /** Whether what it calls is only a part of its unit. A quick poll is no unit, and nor is a framework's turn of a loop. */
  boolean enclosesItsCallees() {
    return handles != null || (usage.nearScope && !doubts.contains(TOO_QUICK));
  }

  boolean isConvincing() {
    return score >= CONVINCING_SCORE;
  }

  /** As a shell takes it. */
  String option() {
    String text = spec.toString();
    return "--progress " + (text.matches("[\\w.#]+") ? text : "'" + text + "'");
  }

  String evidence() {
    return perSecond(rate) + String.format(Locale.ROOT, ", %.0f%% of the CPU time", 100 * cpuShare)
        + (handles == null ? "" : "; counts " + handles) + (doubts.isEmpty() ? "" : "; but " + String.join(", and ", doubts));
  }

  static String perSecond(double rate) {
    return String.format(Locale.ROOT, rate < 10 ? "%.1f/s" : "%,.0f/s", rate);
  }
}
