package dev.whatif.spark.internal.driver;

import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.spark.internal.replay.Replay;
import dev.whatif.spark.internal.replay.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Measures how far the surveyed rounds are from what a replay assumes, since no interval shows that. */
final class Doubts {
  private static final double NOTABLE_GUESS = 0.02;
  /** Tasks that take turns at a lock wait little, although the lock alone sets their pace. */
  private static final double NOTABLE_LOCKING = 0.03;
  private static final double NOTABLE_BLOCKING = 0.05;
  private static final double NOTABLE = 0.15;

  private double roundNanos;
  private double misfitNanos;
  private double taskNanos;
  private double guessedNanos;
  private double blockedNanos;
  private int spoiledWindows;

  void surveyed(Round round, Replay replay) {
    roundNanos += (double) round.timeline().nanos();
    misfitNanos += (double) replay.misfitNanos();
    for (Task task : round.timeline().tasks()) {
      Round.Seen seen = round.seen(task);
      taskNanos += (double) task.nanos();
      guessedNanos += Reckoning.isGuessed(round, task) ? (double) Reckoning.unseenNanos(round, task) : 0;
      Report.End end = seen.end;
      if (end != null && end.cores().runNanos() > 0) {
        long charged = seen.lockNanos + seen.times.values().stream().mapToLong(time -> time.waitNanos).sum();
        blockedNanos += (double) Math.max(0, end.nanos() - end.cores().runNanos() - end.cores().queueNanos() - charged);
      }
    }
  }

  /** At a lock, a speedup outside it gains less than a survey says and one inside it more, by amounts that no wait bounds. */
  static Optional<String> reasonToWithhold(double lockShare) {
    return lockShare <= NOTABLE_LOCKING ? Optional.empty() : Optional.of(String.format(Locale.ROOT,
        "The points 'tasks' and 'records' are withheld: tasks waited for each other's locks for %.0f%% of the time, and a survey"
        + " cannot tell what a speedup does to such a queue. Experiments can: a job that is repeated many times in one"
        + " application gets the points 'tasks of JOB' and 'records of JOB'.", 100 * lockShare));
  }

  void spoiled() {
    spoiledWindows++;
  }

  List<String> sentences(double idleShare) {
    List<String> notes = new ArrayList<>();
    add(notes, guessedNanos / taskNanos, NOTABLE_GUESS,
        "No executor reported on %.0f%% of the tasks' time, as when one is lost. It is taken to be like the rest of its stage.");
    add(notes, blockedNanos / taskNanos, NOTABLE_BLOCKING, "Tasks spent %.0f%% of their time waiting for other threads,"
        + " the collector or I/O out of scope. The points 'tasks' and 'records' assume that no speedup changes these waits,"
        + " and are wrong if tasks take turns at something, such as a pool of connections.");
    add(notes, misfitNanos / roundNanos, NOTABLE, "A replay of the scheduler misses the jobs' real length by %.0f%%, as when"
        + " tasks wait for locality or resources, so gains may be off by more than their intervals.");
    add(notes, idleShare, NOTABLE, "No job ran for %.0f%% of the time. Code on the driver is not profiled.");
    if (spoiledWindows > 0) {
      notes.add("Runs that were left out of their experiments, since an executor was lost or silent, a task failed, or other"
          + " stages ran: " + spoiledWindows + ".");
    }
    return notes;
  }

  private static void add(List<String> notes, double share, double notable, String sentence) {
    if (share > notable) {
      notes.add(String.format(Locale.ROOT, sentence, 100 * share));
    }
  }
}
