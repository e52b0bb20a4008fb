package dev.whatif.benchmarks.programs;

import dev.whatif.Progress;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The operations that the agent hooks, and what they are compared with, for JMH. */
@State(Scope.Benchmark)
public class Operations {
  private final LongAdder adder = new LongAdder();
  private final ReentrantLock lock = new ReentrantLock();
  private final Object monitor = new Object();
  private int count;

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
