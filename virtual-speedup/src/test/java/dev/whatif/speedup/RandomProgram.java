package dev.whatif.speedup;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** A ring of stages that pass a fixed number of jobs on. Each step computes or waits outside, some under a shared lock. */
final class RandomProgram {
  private static final int PROBE = 1;
  private static final int WARM_UP_JOBS = 150;
  private static final int MEASURED_JOBS = 600;

  private record Step(long nanos, boolean outside, int lock) {}

  private record Stage(int threads, List<Step> steps) {}

  private final long seed;
  private final int cores;
  private final int jobs;
  private final List<Stage> stages = new ArrayList<>();
  private final Step target;

  RandomProgram(long seed, int threads, int cores) {
    this.seed = seed;
    this.cores = cores;
    Random random = new Random(seed);
    int stageCount = 1 + random.nextInt(Math.min(threads, 3));
    List<Step> all = new ArrayList<>();
    for (int stage = 0; stage < stageCount; stage++) {
      List<Step> steps = new ArrayList<>();
      for (int count = 1 + random.nextInt(2); count > 0; count--) {
        int lock = random.nextInt(3) == 0 ? random.nextInt(2) : -1;
        long nanos = (50_000 + random.nextInt(900_000)) / (lock < 0 ? 1 : 1 + threads / 4);
        steps.add(new Step(nanos, lock < 0 && random.nextInt(4) == 0, lock));
      }
      all.addAll(steps);
      stages.add(new Stage((threads + stage) / stageCount, steps));
    }
    jobs = threads + random.nextInt(threads);
    target = all.get(random.nextInt(all.size()));
  }

  /** Virtual time per job, with the target really and virtually this much faster. */
  double timePerJob(double realSpeedup, double virtualSpeedup) {
    return new Run(realSpeedup, virtualSpeedup).timePerJob();
  }

  @Override
  public String toString() {
    return cores + " cores, " + jobs + " jobs, " + stages + ", target " + target;
  }

  private final class Run {
    private final Simulator machine = new Simulator(cores);
    private final SharedClock shared = new SharedClock(machine);
    private final Permits[] locks = {new Permits(1), new Permits(1)};
    private final List<Permits> queues = new ArrayList<>();
    private final double realSpeedup;
    private int done;
    private long start;
    private long end;

    Run(double realSpeedup, double virtualSpeedup) {
      this.realSpeedup = realSpeedup;
      machine.watch(shared);
      shared.set(new Trial(PROBE), virtualSpeedup, 0);
      // Waking takes no time here, so any lateness is a wait for a core.
      shared.setLoad(Load.CROWDED);
      for (int stage = 0; stage < stages.size(); stage++) {
        queues.add(new Permits(stage == 0 ? jobs : 0));
        for (int thread = 0; thread < stages.get(stage).threads(); thread++) {
          int index = stage;
          Random random = new Random(seed + 1000L * stage + thread);
          machine.spawn(() -> work(index, random));
        }
      }
    }

    double timePerJob() {
      machine.run();
      return (end - start) / (double) MEASURED_JOBS;
    }

    private void work(int stage, Random random) {
      ThreadClock clock = new ThreadClock(shared, null);
      while (true) {
        queues.get(stage).acquire(clock);
        for (Step step : stages.get(stage).steps()) {
          perform(step, clock, 0.7 + 0.6 * random.nextDouble());
        }
        queues.get((stage + 1) % stages.size()).release(clock);
        if (stage == stages.size() - 1 && ++done == WARM_UP_JOBS) {
          start = clock.read();
        } else if (done == WARM_UP_JOBS + MEASURED_JOBS) {
          end = clock.read();
          machine.stop();
        }
      }
    }

    private void perform(Step step, ThreadClock clock, double luck) {
      if (step.lock() >= 0) {
        locks[step.lock()].acquire(clock);
      }
      boolean isTarget = step == target;
      long nanos = (long) (step.nanos() * luck * (isTarget ? 1 - realSpeedup : 1));
      if (isTarget && !clock.visits().tryEnter(PROBE)) {
        clock.visits().enter(PROBE);
      }
      if (step.outside()) {
        clock.beginWait();
        machine.sleep(nanos);
        clock.endedOutside(nanos);
        clock.rest(null);
      } else {
        machine.compute(nanos);
      }
      if (isTarget && !clock.visits().tryExit()) {
        clock.visits().exit(machine.nanoTime());
      }
      if (step.lock() >= 0) {
        locks[step.lock()].release(clock);
      }
    }

    /** A fair semaphore, hooked as the JDK's is. */
    private final class Permits {
      private record Waiter(Simulator.Task task, Signal[] signal) {}

      private final Deque<Waiter> waiters = new ArrayDeque<>();
      private int available;

      Permits(int available) {
        this.available = available;
      }

      void acquire(ThreadClock clock) {
        clock.beginWait();
        if (available > 0) {
          available--;
          clock.didNotWait();
          return;
        }
        Waiter waiter = new Waiter(machine.current(), new Signal[1]);
        waiters.add(waiter);
        machine.block();
        clock.wokenBy(waiter.signal()[0]);
      }

      void release(ThreadClock clock) {
        Signal signal = clock.signal(0);
        Waiter waiter = waiters.poll();
        if (waiter == null) {
          available++;
        } else {
          waiter.signal()[0] = signal;
          machine.wake(waiter.task());
        }
      }
    }
  }
}
