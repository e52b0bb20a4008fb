package dev.whatif.examples;

import java.security.MessageDigest;

/**
 * A batch job has no steady progress, so each whole run is one experiment. This one loads its input, then builds an index
 * and thumbnails side by side.
 *
 * <pre>
 * ./whatif run --runs 30 -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example5Batch
 * </pre>
 *
 * <p>{@code load} shortens the run in proportion. {@code index} does so only until it is as short as {@code thumbnail},
 * which has no effect.
 */
public final class Example5Batch {
  private static final int FILES = 400;
  private static final byte[] RAW = Harness.dataFor(800);
  private static final byte[] TEXT = Harness.dataFor(1200);
  private static final byte[] PICTURE = Harness.dataFor(600);

  private final MessageDigest hasher = Harness.hasher();

  private Example5Batch() {}

  public static void main(String[] args) throws InterruptedException {
    long start = System.nanoTime();
    forEachFile(new Example5Batch()::load);
    Thread thumbnails = new Thread(() -> forEachFile(new Example5Batch()::thumbnail), "thumbnails");
    thumbnails.start();
    forEachFile(new Example5Batch()::index);
    thumbnails.join();
    System.out.println(FILES + " files in " + (System.nanoTime() - start) / 1_000_000 + " ms");
  }

  private static void forEachFile(Runnable step) {
    for (int i = 0; i < FILES; i++) {
      step.run();
    }
  }

  private void load() {
    hasher.digest(RAW);
  }

  private void index() {
    hasher.digest(TEXT);
  }

  private void thumbnail() {
    hasher.digest(PICTURE);
  }
}
