package dev.whatif.examples;

import dev.whatif.ThroughputPoint;
import java.security.MessageDigest;

/**
 * Time under a lock counts for every thread. Two threads each prepare an order alone, then record it under one lock.
 *
 * <pre>
 * ./whatif run --duration 10s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example2Lock
 * </pre>
 *
 * <p>The lock is always taken, so speeding up {@code prepare} gains nothing. Speeding up {@code record} pays in full at
 * first, and less once the threads no longer queue for the lock.
 */
public final class Example2Lock {
  private static final Harness HARNESS = new Harness();
  private static final Object LEDGER = new Object();
  private static final byte[] ORDER = Harness.dataFor(400);
  private static final byte[] LEDGER_PAGE = Harness.dataFor(600);

  private final MessageDigest hasher = Harness.hasher();

  private Example2Lock() {}

  public static void main(String[] args) throws InterruptedException {
    Harness.repeat("clerk-1", new Example2Lock()::placeOrder);
    Harness.repeat("clerk-2", new Example2Lock()::placeOrder);
    HARNESS.measure(args, "orders");
  }

  @ThroughputPoint("order")
  private void placeOrder() {
    prepare();
    synchronized (LEDGER) {
      record();
    }
    HARNESS.countOne();
  }

  private void prepare() {
    hasher.digest(ORDER);
  }

  private void record() {
    hasher.digest(LEDGER_PAGE);
  }
}
