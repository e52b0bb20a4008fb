package dev.whatif.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.whatif.samples.SampleProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs Gradle 8.2 or later on the PATH. Each test has a daemon of its own. */
@Tag("thorough")
class GradleIT {
  private Archive archive;
  private SampleProject shop;

  @BeforeEach
  void unpack(@TempDir Path temporary) throws Exception {
    archive = Archive.unpackIn(temporary);
    shop = archive.shop();
    shop.export("GRADLE_USER_HOME", temporary.resolve("gradle").toString());
    assumeTrue(shop.run(List.of("sh", "-c", "command -v gradle")).status() == 0, "gradle is not on the PATH");
    Files.writeString(shop.file("whatif.properties"), "progress = com.acme.Shop#serve\n");
  }

  @AfterEach
  void stopTheDaemon() throws Exception {
    shop.run(List.of("sh", "-c", "gradle --stop"));
  }

  @Test
  void aDaemonPassesTheAgentOnOnlyToTheBuildThatAskedForIt() throws Exception {
    assertThat(archive.whatif("run --", gradle("test")).outputOfSuccess()).contains("Starting a Gradle Daemon", "Shop.java:29");
    assertThat(shop.run(gradle("run", "--args=whatif.jsonl")).outputOfSuccess()).contains("open, greeting");
    assertThat(archive.runsIn("whatif.jsonl")).singleElement().asString()
        .contains("\"program\":\"tests\"", "\"scope\":[\"com.acme\",");

    assertThat(archive.whatif("run --", gradle("test")).outputOfSuccess()).contains("Gradle needs --rerun");

    assertThat(archive.whatif("run --duration 5s -o second.jsonl --", gradle("run")).outputOfSuccess())
        .doesNotContain("Starting a Gradle Daemon", "was killed");
    assertThat(archive.runsIn("second.jsonl")).singleElement().asString().contains("\"program\":\"com.acme.Shop\"");
    assertThat(shop.file("second.jsonl")).content().contains("\"type\":\"end\"");
  }

  @Test
  void theLinesInTheManualWork() throws Exception {
    String manual = Files.readString(SampleProject.checkout().resolve("docs/build-tools.md"));
    String lines = manual.replaceFirst("(?s).*```kotlin\n(.*?)```.*", "$1");
    Files.writeString(shop.file("build.gradle.kts"), Files.readString(shop.file("build.gradle.kts")) + lines);
    shop.run(gradle("test", "whatifReport", "-Pwhatif", "-Pprofile=build/whatif.jsonl")).outputOfSuccess();
    assertThat(shop.file("build/whatif.html")).content().contains("sum = sum * 31");
    Files.writeString(shop.file("whatif.properties"), "progress = com.acme.Shop#serve\nduration = 5s\n");
    assertThat(shop.run(gradle("whatifRun")).outputOfSuccess()).contains("com.acme.Shop#serve: throughput");
    assertThat(archive.runsIn("build/whatif.jsonl")).hasSize(2);
  }

  private List<String> gradle(String... words) {
    List<String> command = new ArrayList<>(List.of("gradle", "--offline", "-Dmaven.repo.local=" + shop.repository()));
    command.addAll(List.of(words));
    return command;
  }
}
