package unmarked;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** What the programs without progress points share. */
final class Work {
  static final String BODY = "~";
  static volatile long sink;

  private Work() {}

  static void compute(int steps) {
    long value = sink;
    for (int i = 0; i < steps; i++) {
      value = value * 31 + (value >>> 7) + i;
    }
    sink = value;
  }

  /** Sends one request after another to a server in this JVM. */
  static void request(int port) throws IOException {
    byte[] request = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
    byte[] reply = new byte[4096];
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      InputStream in = socket.getInputStream();
      for (int length = 1; length > 0;) {
        socket.getOutputStream().write(request);
        do {
          length = in.read(reply);
        } while (length > 0 && reply[length - 1] != BODY.charAt(0));
      }
    }
  }
}
