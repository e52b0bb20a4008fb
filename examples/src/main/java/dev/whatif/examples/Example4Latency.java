package dev.whatif.examples;

import dev.whatif.Progress;
import dev.whatif.Span;
import java.security.MessageDigest;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;

/**
 * Latency and throughput have different answers. A client hands requests to a server, which replies and then writes a log.
 *
 * <pre>
 * ./whatif run --duration 10s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example4Latency
 * </pre>
 *
 * <p>The span begins on the client's thread and ends on the server's. {@code compose} matters most for the throughput
 * point "sent", but not at all for the latency point "reply": there only {@code answer} counts, since {@code writeLog} is
 * over before the next request comes.
 */
public final class Example4Latency {
  private final Harness harness = new Harness();
  private final BlockingQueue<Span> requests = new SynchronousQueue<>();
  private final BlockingQueue<byte[]> replies = new SynchronousQueue<>();
  private final MessageDigest client = Harness.hasher();
  private final MessageDigest server = Harness.hasher();
  private final byte[] question = Harness.dataFor(1000);
  private final byte[] index = Harness.dataFor(400);
  private final byte[] log = Harness.dataFor(80);

  private Example4Latency() {}

  public static void main(String[] args) throws InterruptedException {
    Example4Latency example = new Example4Latency();
    Harness.repeat("client", example::ask);
    Harness.repeat("server", example::serve);
    example.harness.measure(args, "requests");
  }

  private void ask() throws InterruptedException {
    compose();
    requests.put(Progress.begin("reply"));
    replies.take();
    harness.countOne();
    Progress.mark("sent");
  }

  private void serve() throws InterruptedException {
    Span request = requests.take();
    byte[] reply = answer();
    request.close();
    replies.put(reply);
    writeLog();
  }

  private void compose() {
    client.digest(question);
  }

  private byte[] answer() {
    return server.digest(index);
  }

  private void writeLog() {
    server.digest(log);
  }
}
