package dev.whatif.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example runs from the jar alone, and says how much it did. */
class ExamplesIT {
  @ParameterizedTest
  @ValueSource(strings = {"1HotButIrrelevant", "2Lock", "3Pipeline", "4Latency", "5Batch", "6Database",
      "7Regions", "8Callers"})
  void runs(String name) throws Exception {
    Process example = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
        "target/whatif-examples.jar", "dev.whatif.examples.Example" + name, "0.5").redirectErrorStream(true).start();
    String output = new String(example.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(output).doesNotContain("Exception").containsPattern("[1-9][0-9.]* (\\w+/s|ms)");
    assertThat(example.waitFor()).isZero();
  }
}
