package dev.whatif.runtime.internal.suggest;

import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.survey.Frame;
import dev.whatif.runtime.internal.survey.Tally;
import java.util.List;

/** Tells when an adopted method no longer stands for the program's work: it has gone quiet, or the CPU time has moved on. */
final class Standing implements Tally.Observer {
  private static final long QUIET_NANOS = 2 * Ticker.SECOND;
  private static final int QUIET_GAPS = 20;
  private static final long JUDGED_CPU_NANOS = Ticker.SECOND / 2;
  /** What is left of its share of the CPU time when other work has taken over. */
  private static final double DISPLACED = 0.25;
  /** A choice that never convinced is expected to hold this share, so that any real work displaces it. */
  private static final double LEAST_SHARE_IN_DOUBT = 0.5;

  private final Suggestion choice;
  private final Point point;
  private long visits;
  private long visitedAt;
  private long cpuNanos;
  private long ownNanos;
  private boolean displaced;

  Standing(Suggestion choice, Point point, long now) {
    this.choice = choice;
    this.point = point;
    visitedAt = now;
  }

  @Override
  public void add(List<Frame> stack, long cpu, long wait) {
    if (cpu == 0) {
      return;
    }
    cpuNanos += cpu;
    for (Frame frame : stack) {
      if (frame.method().equals(choice.work().method()) && frame.className().equals(choice.work().className())) {
        ownNanos += cpu;
        break;
      }
    }
  }

  /** For the experimenting thread, which also adds all samples of the CPU, so they come in whole surveys. */
  boolean isLost(long now) {
    if (cpuNanos >= JUDGED_CPU_NANOS) {
      double expected = choice.isConvincing() ? choice.cpuShare() : Math.max(LEAST_SHARE_IN_DOUBT, choice.cpuShare());
      displaced |= ownNanos < DISPLACED * expected * cpuNanos;
      cpuNanos = 0;
      ownNanos = 0;
    }
    long total = point.visits();
    if (total > visits) {
      visits = total;
      visitedAt = now;
    }
    return displaced || now - visitedAt > Math.max(QUIET_NANOS, QUIET_GAPS * Ticker.SECOND / choice.rate());
  }
}
