package dev.whatif.benchmarks.programs;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.whatif.benchmarks.programs.Step.Cut;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/**
 * One of three JVMs that talk HTTP on loopback. The back end's audit takes the most CPU time, but nobody waits for it.
 *
 * <pre>
 * back                  prints its port, and serves until its input ends
 * front PORT            the same, in front of that back end
 * client PORT THREADS   warms up, prints a line, and sends requests. For each line of input, such as /QUERY/50, it has that
 *                       step shortened by that percentage, and answers with the time per request
 * </pre>
 */
public final class Services {
  private static final BlockingQueue<Cut> TO_AUDIT = new ArrayBlockingQueue<>(4);
  private static final LongAdder DONE = new LongAdder();
  /** At the system's own rate, the JIT would take cores from it for a minute. */
  private static final int WARM_UP_REQUESTS = 25_000;
  private static final long SETTLE_MILLIS = 20;
  private static final long WINDOW_MILLIS = 80;

  private static volatile Cut current = Cut.NONE;
  private static volatile long lastDoneAt;

  private interface Turn {
    void run() throws IOException, InterruptedException;
  }

  private Services() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    if (args[0].equals("back")) {
      repeat(() -> audit(TO_AUDIT.take()));
      serve(Services::backEnd);
    } else if (args[0].equals("front")) {
      serve(exchange -> frontEnd(exchange, args[1]));
    } else {
      for (int i = 0; i < WARM_UP_REQUESTS; i++) {
        call(args[1], Cut.ALL);
      }
      System.out.println("warm");
      for (int i = 0; i < Integer.parseInt(args[2]); i++) {
        repeat(() -> request(args[1]));
      }
      measureCuts();
    }
    Runtime.getRuntime().exit(0);
  }

  private static void request(String port) throws IOException {
    Cut cut = current;
    prepare(cut);
    call(port, cut);
    done();
  }

  private static void frontEnd(HttpExchange exchange, String port) throws IOException {
    Cut cut = Cut.parse(exchange.getRequestURI().getPath());
    route(cut);
    call(port, cut);
    render(cut);
    reply(exchange);
  }

  private static void backEnd(HttpExchange exchange) throws IOException {
    Cut cut = Cut.parse(exchange.getRequestURI().getPath());
    try {
      TO_AUDIT.put(cut);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    query(cut);
    reply(exchange);
  }

  private static void prepare(Cut cut) {
    Step.PREPARE.compute(cut);
  }

  private static void route(Cut cut) {
    Step.ROUTE.compute(cut);
  }

  private static void query(Cut cut) {
    Step.QUERY.compute(cut);
  }

  private static void audit(Cut cut) {
    Step.AUDIT.compute(cut);
  }

  private static void render(Cut cut) {
    Step.RENDER.compute(cut);
  }

  private static void done() {
    lastDoneAt = System.nanoTime();
    DONE.increment();
  }

  private static void call(String port, Cut cut) throws IOException {
    try (InputStream in = URI.create("http://127.0.0.1:" + port + cut.path()).toURL().openStream()) {
      in.read();
    }
  }

  private static void reply(HttpExchange exchange) throws IOException {
    exchange.sendResponseHeaders(200, 1);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write('!');
    }
  }

  private static void serve(HttpHandler handler) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    System.out.println(server.getAddress().getPort());
    System.in.readAllBytes();
  }

  private static void measureCuts() throws IOException, InterruptedException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      current = Cut.parse(line);
      Thread.sleep(SETTLE_MILLIS);
      long before = DONE.sum();
      long start = lastDoneAt;
      Thread.sleep(WINDOW_MILLIS);
      System.out.println((lastDoneAt - start) / (double) Math.max(1, DONE.sum() - before));
    }
  }

  private static void repeat(Turn turn) {
    new Thread(() -> {
      try {
        while (true) {
          turn.run();
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }).start();
  }
}
