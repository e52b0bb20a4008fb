package dev.whatif.examples;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * The slow line of one process may not matter to the whole. A client calls a front end, which calls a back end, over HTTP on
 * loopback. The back end spends most of its time on an audit that nobody waits for.
 *
 * <pre>
 * ./whatif run --progress 'Example10Services#order' --duration 60s -- sh -c 'for part in back front client; do
 *     java -Dwhatif.process=$part -cp examples/target/whatif-examples.jar dev.whatif.examples.Example10Services $part &amp;
 *   done; wait'
 * </pre>
 *
 * <p>The three JVMs form a group. Orders are counted in the client, and the report ranks the back end's query first and finds
 * no gain in its audit. The arguments are the part, the seconds to run, and the ports of the front end and the back end. To
 * check a prediction, really shorten a step: {@code -Dquery=50} keeps half of the query's work.
 */
public final class Example10Services {
  private static final byte[] ORDER = data("prepare", 300);
  private static final byte[] PAGE = data("render", 800);
  private static final byte[] ROWS = data("query", 2000);
  private static final byte[] TRAIL = data("audit", 2400);
  private static final long RETRY_MILLIS = 100;
  private static final Harness HARNESS = new Harness();

  private Example10Services() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    int front = args.length > 2 ? Integer.parseInt(args[2]) : 18080;
    int back = args.length > 3 ? Integer.parseInt(args[3]) : 18081;
    String part = args.length > 0 ? args[0] : "";
    switch (part) {
      case "client" -> Harness.repeat("customer", () -> order(front));
      case "front" -> serve(front, () -> {
        call(back);
        render();
      });
      case "back" -> {
        BlockingQueue<byte[]> trails = new ArrayBlockingQueue<>(8);
        Harness.repeat("auditor", () -> audit(trails.take()));
        serve(back, () -> {
          trails.put(TRAIL);
          query();
        });
      }
      default -> {
        System.err.println("The first argument must be client, front or back.");
        System.exit(2);
      }
    }
    HARNESS.measure(args.length > 1 ? new String[] {args[1]} : new String[0], part.equals("client") ? "orders" : "requests");
    System.exit(0);
  }

  private static void order(int front) throws InterruptedException {
    prepare();
    call(front);
    HARNESS.countOne();
  }

  private static void prepare() {
    Harness.hasher().digest(ORDER);
  }

  private static void render() {
    Harness.hasher().digest(PAGE);
  }

  private static void query() {
    Harness.hasher().digest(ROWS);
  }

  private static void audit(byte[] trail) {
    Harness.hasher().digest(trail);
  }

  private static byte[] data(String step, int microseconds) {
    return Harness.dataFor(microseconds * Integer.getInteger(step, 100) / 100);
  }

  /** The parts start and stop in any order, so a call is repeated until it is answered. */
  private static void call(int port) throws InterruptedException {
    while (true) {
      try (InputStream reply = URI.create("http://127.0.0.1:" + port + "/").toURL().openStream()) {
        reply.read();
        return;
      } catch (IOException notUp) {
        Thread.sleep(RETRY_MILLIS);
      }
    }
  }

  private static void serve(int port, Harness.Step work) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", exchange -> {
      try {
        work.run();
      } catch (Exception e) {
        throw new IOException(e);
      }
      exchange.sendResponseHeaders(200, 1);
      try (OutputStream reply = exchange.getResponseBody()) {
        reply.write('!');
      }
      HARNESS.countOne();
    });
    server.start();
  }
}
