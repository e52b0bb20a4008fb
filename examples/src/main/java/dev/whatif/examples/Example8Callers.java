package dev.whatif.examples;

import dev.whatif.Progress;
import java.security.MessageDigest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A shared helper matters from one caller and not from the other. Checkouts and an audit both have a thread pool serialise for
 * them, so neither is on the helper's stack.
 *
 * <pre>
 * ./whatif run --duration 10s \
 *     --target 'Example8Callers#serialise@Example8Callers#checkOut' \
 *     --target 'Example8Callers#serialise@Example8Callers#audit' -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example8Callers
 * </pre>
 *
 * <p>Serialising takes about 60% of a checkout, and nothing of it comes from the audit, which uses most of the helper's time.
 * Without the targets, the report ranks the helper's line and lists both callers under it.
 */
public final class Example8Callers {
  private final Harness harness = new Harness();
  private final ExecutorService pool = Executors.newFixedThreadPool(2, task -> {
    Thread thread = new Thread(task, "serialiser");
    thread.setDaemon(true);
    return thread;
  });
  private final MessageDigest till = Harness.hasher();
  private final byte[] cart = Harness.dataFor(800);
  private final byte[] receipt = Harness.dataFor(1200);
  private final byte[] ledger = Harness.dataFor(3000);

  private Example8Callers() {}

  public static void main(String[] args) throws InterruptedException {
    Example8Callers shop = new Example8Callers();
    Harness.repeat("till", shop::checkOut);
    Harness.repeat("auditor", shop::audit);
    shop.harness.measure(args, "checkouts");
  }

  private void checkOut() {
    till.digest(cart);
    store(receipt);
    harness.countOne();
    Progress.mark("checkout");
  }

  private void audit() {
    store(ledger);
  }

  private void store(byte[] record) {
    CompletableFuture.supplyAsync(() -> serialise(record), pool).join();
  }

  private static byte[] serialise(byte[] record) {
    MessageDigest encoder = Harness.hasher();
    return encoder.digest(record);
  }
}
