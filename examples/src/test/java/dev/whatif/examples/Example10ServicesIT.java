package dev.whatif.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class Example10ServicesIT {
  @Test
  void ordersPassThroughAllThreeParts() throws Exception {
    List<String> ports;
    try (ServerSocket front = free(); ServerSocket back = free()) {
      ports = List.of(String.valueOf(front.getLocalPort()), String.valueOf(back.getLocalPort()));
    }
    List<Process> servers = new ArrayList<>();
    try {
      servers.add(start("back", "60", ports));
      servers.add(start("front", "60", ports));
      awaitAnswer(ports.get(0), servers.get(1));
      Process client = start("client", "2", ports);
      String output = new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(output).doesNotContain("Exception").containsPattern("[1-9][0-9.]* orders/s");
      assertThat(client.waitFor()).isZero();
    } finally {
      servers.forEach(server -> server.destroyForcibly().onExit().join());
    }
  }

  /** On a busy machine the servers could otherwise take the client's whole time to start. */
  private static void awaitAnswer(String port, Process front) throws Exception {
    while (true) {
      try (InputStream reply = URI.create("http://127.0.0.1:" + port + "/").toURL().openStream()) {
        assertThat(reply).hasContent("!");
        return;
      } catch (ConnectException notUp) {
        assertThat(front.isAlive()).isTrue();
        Thread.sleep(50);
      }
    }
  }

  private static ServerSocket free() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private static Process start(String part, String seconds, List<String> ports) throws IOException {
    return new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
        "target/whatif-examples.jar", Example10Services.class.getName(), part, seconds, ports.get(0), ports.get(1))
        .redirectErrorStream(true).start();
  }
}
