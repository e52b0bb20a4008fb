package shop.group;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import shop.core.Shift;

/** A server that prints its address, or a client of that address. Nearly all of a request's time is in {@link #answer}. */
public final class Counter {
  private static final String SOCKET = "counter.socket";

  private Counter() {}

  public static void main(String[] arguments) throws IOException {
    Shift.begin();
    switch (arguments[0]) {
      case "http" -> serveHttp();
      case "unix" -> serveUnix();
      default -> {
        while (!Shift.isOver()) {
          ask(arguments[0]);
        }
      }
    }
  }

  private static void answer() throws IOException {
    try {
      Thread.sleep(40);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static void ask(String address) throws IOException {
    if (address.equals(SOCKET)) {
      try (SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(SOCKET))) {
        server.write(ByteBuffer.allocate(1));
        server.read(ByteBuffer.allocate(1));
      }
    } else {
      try (InputStream reply = URI.create(address).toURL().openStream()) {
        reply.read();
      }
    }
  }

  /** A selector, and a connection that is kept. */
  private static void serveHttp() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      answer();
      exchange.sendResponseHeaders(200, 1);
      exchange.getResponseBody().write('!');
      exchange.close();
    });
    server.start();
    System.out.println("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  /** Blocking calls, and a connection for each request. */
  private static void serveUnix() throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(SOCKET));
    System.out.println(SOCKET);
    while (true) {
      try (SocketChannel client = server.accept()) {
        client.read(ByteBuffer.allocate(1));
        answer();
        client.write(ByteBuffer.allocate(1));
      }
    }
  }
}
