package sampled;

import java.io.IOException;
import java.nio.channels.Selector;

/** Threads to sample, outside whatif's own packages: one busy, one blocked in native code, one busy but named as the agent's. */
public final class Workload implements AutoCloseable {
  private final Selector selector = Selector.open();
  private volatile boolean closed;
  private volatile long sink;

  public Workload() throws IOException {
    new Thread(this::compute, "busy").start();
    new Thread(this::block, "blocked").start();
    new Thread(this::assist, "whatif-test").start();
  }

  private void compute() {
    while (!closed) {
      sink = sink * 31 + 1;
    }
  }

  private void assist() {
    while (!closed) {
      sink++;
    }
  }

  private void block() {
    try {
      selector.select();
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws IOException {
    closed = true;
    selector.close();
  }
}
