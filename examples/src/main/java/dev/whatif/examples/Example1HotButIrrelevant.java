package dev.whatif.examples;

import dev.whatif.Progress;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;

/**
 * The hottest line need not matter. One thread serves requests while another checks an archive that no request waits for.
 *
 * <pre>
 * ./whatif run --duration 10s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example1HotButIrrelevant
 * </pre>
 *
 * <p>An ordinary profile puts {@code checkArchive} first. whatif finds that it has no effect, and ranks {@code countWords}
 * first. With the arguments {@code 5 fixed} the program counts words a faster way: compare its rate with that for {@code 5}.
 */
public final class Example1HotButIrrelevant {
  private static final String TEXT = "the quick brown fox jumps over the lazy dog ".repeat(400);
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private final Harness harness = new Harness();
  private final MessageDigest archiveHasher = Harness.hasher();
  private final MessageDigest signer = Harness.hasher();
  private final byte[] archive = Harness.kilobytes(256);
  private final byte[] reply = Harness.kilobytes(48);
  private final LongAdder counts = new LongAdder();
  private final LongAdder countingNanos = new LongAdder();
  private final boolean fixed;

  private Example1HotButIrrelevant(boolean fixed) {
    this.fixed = fixed;
  }

  public static void main(String[] args) throws InterruptedException {
    Example1HotButIrrelevant server = new Example1HotButIrrelevant(args.length > 1 && args[1].equals("fixed"));
    Harness.repeat("archive", server::checkArchive);
    Harness.repeat("requests", server::serve);
    server.harness.measure(args, "requests", () -> {
      server.counts.reset();
      server.countingNanos.reset();
    });
    System.out.printf(Locale.ROOT, "%.1f microseconds to count words%n", server.countingNanos.sum() / 1e3 / server.counts.sum());
  }

  private void checkArchive() {
    archiveHasher.digest(archive);
  }

  private void serve() {
    long start = System.nanoTime();
    reply[0] = (byte) (fixed ? countWordsFaster() : countWords());
    countingNanos.add(System.nanoTime() - start);
    counts.increment();
    sign();
    harness.countOne();
    Progress.mark("request");
  }

  private static int countWords() {
    return SPACES.split(TEXT).length;
  }

  private static int countWordsFaster() {
    return new StringTokenizer(TEXT).countTokens();
  }

  private void sign() {
    signer.digest(reply);
  }
}
