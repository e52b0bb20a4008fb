package dev.whatif.benchmarks.programs;

import dev.whatif.Progress;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The operations that the agent hooks, and what they are compared with, for JMH. */
@State(Scope.Benchmark)
public class Operations {
  private final LongAdder adder = new LongAdder();
  private final ReentrantLock lock = new ReentrantLock();
  private final Object monitor = new Object();
  private int count;

  /** A thread that gives the agent something to experiment on, and leaves the cores free. */
  @State(Scope.Benchmark)
  public static class Sleeper {
    @Setup
    public void start() {
      Thread thread = new Thread(() -> {
        while (nap()) {
          Thread.onSpinWait();
        }
      });
      thread.setDaemon(true);
      thread.start();
    }

    private static boolean nap() {
      try {
        Thread.sleep(1);
        return true;
      } catch (InterruptedException e) {
        return false;
      }
    }
  }

  @Benchmark
  public void empty() {}

  @Benchmark
  public void adder() {
    adder.increment();
  }

  @Benchmark
  public void point() {
    Progress.mark("done");
  }

  @Benchmark
  public void pointBeside(Sleeper sleeper) {
    Progress.mark("done");
  }

  @Benchmark
  public int lock() {
    lock.lock();
    try {
      return ++count;
    } finally {
      lock.unlock();
    }
  }

  @Benchmark
  public int monitor() {
    synchronized (monitor) {
      return ++count;
    }
  }

  @Benchmark
  public synchronized int synchronizedMethod() {
    return ++count;
  }
}
