package dev.whatif.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Target;
import dev.whatif.report.Profile;
import dev.whatif.samples.SampleProject;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/tutorial.md, on its Spring Boot service and under its load. */
@Tag("thorough")
class TutorialIT {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String REQUESTS = "jakarta.servlet.http.HttpServlet#service(ServletRequest,ServletResponse)";
  private static final String TIMER = "micrometer:http.server.requests(uri=/quote/{cart})";

  private SampleProject shop;
  private int port;

  @Test
  void fromNoProgressPointToAMeasuredGain(@TempDir Path temporary) throws Exception {
    shop = new SampleProject(SampleProject.checkout().resolve("examples/spring-shop"), temporary);
    shop.maven("-q", "package").outputOfSuccess();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process load = new ProcessBuilder(JAVA, shop.file("Load.java").toString(), Integer.toString(port))
        .redirectOutput(Redirect.DISCARD).start();
    try {
      assertThat(onShop("suggest").lines().filter(line -> line.startsWith("--progress")))
          .first().asString().contains(REQUESTS);
      onShop("run", "--progress", REQUESTS, "--latency", TIMER, "--duration", "25s", "-o", "before.jsonl");
      assertThat(Profile.read(List.of(shop.file("before.jsonl"))).result().points()).hasSize(2).allSatisfy(point ->
          assertThat(point.opportunities().get(0).target()).isEqualTo(new Target("com.acme.shop.Catalog", "price", 28)));

      Path catalog = shop.file("src/main/java/com/acme/shop/Catalog.java");
      Files.writeString(catalog,
          Files.readString(catalog).replace("code.matches(CODE.pattern())", "CODE.matcher(code).matches()"));
      shop.maven("-q", "package").outputOfSuccess();
      onShop("run", "--progress", REQUESTS, "--duration", "18s", "-o", "after.jsonl");
      assertThat(whatif(List.of("diff", "before.jsonl", "after.jsonl"))).containsPattern("Measured \\+\\d{2,}%.*, predicted \\+");
    } finally {
      load.destroyForcibly();
    }
  }

  private String onShop(String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.addAll(List.of("--", JAVA, "-jar", "target/shop.jar", "--server.port=" + port));
    return whatif(words);
  }

  private String whatif(List<String> arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(JAVA, "-jar", SampleProject.checkout().resolve("cli/target/whatif.jar").toString()));
    command.addAll(arguments);
    return shop.run(command).outputOfSuccess();
  }
}
