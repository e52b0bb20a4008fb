package dev.whatif.examples;

import dev.whatif.Progress;
import java.security.MessageDigest;
import java.util.List;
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
 * first. With the arguments {@code 5 fixed} the program counts words a faster way. With {@code 5 compare} it takes turns
 * between the two ways, so that a machine's changing speed affects both alike, and prints the rate of each.
 */
public final class Example1HotButIrrelevant {
  private static final int TURN_MILLIS = 50;
  private static final String TEXT = "the quick brown fox jumps over the lazy dog ".repeat(400);
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private final Harness harness = new Harness();
  private final MessageDigest archiveHasher = Harness.hasher();
  private final MessageDigest signer = Harness.hasher();
  private final byte[] archive = Harness.dataFor(500);
  private final byte[] reply = Harness.dataFor(50);
  private volatile Tally tally = new Tally();
  private volatile boolean fixed;

  private Example1HotButIrrelevant() {}

  public static void main(String[] args) throws InterruptedException {
    String variant = args.length > 1 ? args[1] : "";
    Example1HotButIrrelevant server = new Example1HotButIrrelevant();
    server.fixed = variant.equals("fixed");
    Harness.repeat("archive", server::checkArchive);
    Harness.repeat("requests", server::serve);
    if (variant.equals("compare")) {
      server.compare(1); // Warms both ways up.
      List<Tally> tallies = server.compare(Double.parseDouble(args[0]));
      System.out.println("as is: " + tallies.get(0));
      System.out.println("fixed: " + tallies.get(1));
    } else {
      server.harness.measure(args, "requests");
    }
  }

  private List<Tally> compare(double seconds) throws InterruptedException {
    List<Tally> tallies = List.of(new Tally(), new Tally());
    for (int turn = 0; turn < Math.max(2, seconds * 1000 / TURN_MILLIS); turn++) {
      fixed = turn % 2 == 1;
      tally = tallies.get(turn % 2);
      long start = System.nanoTime();
      Thread.sleep(TURN_MILLIS);
      tally.nanos.add(System.nanoTime() - start);
    }
    tally = new Tally();
    return tallies;
  }

  private void checkArchive() {
    archiveHasher.digest(archive);
  }

  private void serve() {
    Tally current = tally;
    long start = System.nanoTime();
    reply[0] = (byte) (fixed ? countWordsFaster() : countWords());
    current.countingNanos.add(System.nanoTime() - start);
    sign();
    current.requests.increment();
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

  private static final class Tally {
    final LongAdder nanos = new LongAdder();
    final LongAdder requests = new LongAdder();
    final LongAdder countingNanos = new LongAdder();

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.0f requests/s, %.1f microseconds to count words", requests.sum() * 1e9 / nanos.sum(),
          countingNanos.sum() / 1e3 / requests.sum());
    }
  }
}
