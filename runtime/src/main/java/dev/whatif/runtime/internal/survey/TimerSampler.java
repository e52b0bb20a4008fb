package dev.whatif.runtime.internal.survey;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Samples with the JDK alone: a thread that takes the stacks of the running threads, at safepoints. */
final class TimerSampler implements Sampler {
  private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
  private final Pace pace = new Pace();
  private final LoopBodies loops = new LoopBodies();
  private final ProgramThreads threads;
  private final Supplier<List<Thread>> virtualThreads;
  private final @Nullable String whyNotPerf;
  private @Nullable Ticker ticker;

  TimerSampler(ProgramThreads threads, Supplier<List<Thread>> virtualThreads, @Nullable String whyNotPerf) {
    this.threads = threads;
    this.virtualThreads = virtualThreads;
    this.whyNotPerf = whyNotPerf;
  }

  TimerSampler checked() {
    if (!jvm.isThreadCpuTimeSupported() || !jvm.isThreadCpuTimeEnabled()) {
      throw new BackendException("the timer backend cannot work: this JVM does not measure the CPU time of threads", null);
    }
    return this;
  }

  Map<Long, Long> cpuClocks() {
    return threads.cpuClocks(jvm);
  }

  @Nullable String whyNotPerf() {
    return whyNotPerf;
  }

  @Override
  public String name() {
    return "timer";
  }

  @Override
  public void start() {
    if (ticker == null) {
      ticker = new Ticker();
      ticker.start();
    }
  }

  @Override
  public void stop(Tally into) {
    take().forEach(sample -> addTo(into, sample));
  }

  /** Ends the stretch, if there is one, and returns its samples. */
  List<Sample> take() {
    Ticker ended = ticker;
    close();
    return ended == null ? List.of() : ended.taken();
  }

  void addTo(Tally tally, Sample sample) {
    tally.takenOf(sample.thread(), sample.to());
    loops.addTo(tally, sample.stack(), sample.nanos(), tally.contextOf(sample));
  }

  @Override
  public void close() {
    if (ticker != null) {
      ticker.ending = true;
      LockSupport.unpark(ticker);
      ticker = null;
    }
  }

  private final class Ticker extends Thread {
    private final StackSamples samples = new StackSamples(jvm, threads, virtualThreads);
    private volatile boolean ending;
    private volatile @Nullable Throwable failure;

    Ticker() {
      super(null, null, ProgramThreads.OWN_PREFIX.concat("timer"), 0, false);
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        LockSupport.parkNanos(Pace.MIN_INTERVAL_NANOS);
        while (!ending) {
          long wall = System.nanoTime();
          long cpu = jvm.getCurrentThreadCpuTime();
          samples.tick();
          Thread.interrupted(); // A program that interrupts every thread must not make this one spin.
          LockSupport.parkNanos(pace.after(jvm.getCurrentThreadCpuTime() - cpu, System.nanoTime() - wall));
        }
      } catch (RuntimeException | Error e) {
        failure = e; // The program's handler of uncaught exceptions is not for the agent's.
      }
    }

    List<Sample> taken() {
      if (failure != null) {
        throw new BackendException("the timer backend failed: " + failure, failure);
      }
      return samples.all();
    }
  }
}
