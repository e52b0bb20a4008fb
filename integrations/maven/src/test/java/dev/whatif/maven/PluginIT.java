package dev.whatif.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.samples.SampleProject;
import dev.whatif.samples.SampleProject.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample ends once its profile holds some experiments, so no check depends on the machine's speed. */
class PluginIT {
  private SampleProject shop;

  @BeforeEach
  void copy(@TempDir Path temporary) throws IOException {
    shop = new SampleProject(Path.of("src/it/shop"), temporary);
  }

  @Test
  void runFindsTheMainClassAndLayersTheOptions() throws Exception {
    Files.writeString(shop.file("whatif.properties"), "progress=Overridden#byThePom\nseed=1\nbackend=timer\nuntil-settled\n");
    shop.export("JAVA_TOOL_OPTIONS", "-Dgreeting=hello");
    String output = shop.maven("whatif:run", "-Dwhatif.seed=77", "-Dwhatif.untilSettled=false",
        "-Dwhatif.args='" + shop.file("target/whatif.jsonl") + "'").outputOfSuccess();
    assertThat(output).contains("open, greeting hello", "com.acme.Shop#serve: throughput", "timer backend", "seed 77")
        .doesNotContain("Overridden");
    assertThat(shop.file("target/whatif.jsonl")).content().contains("\"scope\":[\"com.acme\"]");
    assertThat(shop.file("target/site/whatif/index.html")).content().contains("sum = sum * 31");
  }

  @Test
  void testsAreProfiledAndKeepTheirArgLine() throws Exception {
    String output = shop.maven("whatif:prepare-agent", "whatif:prepare-agent", "test", "whatif:report",
        "-Dprofile=target/whatif.jsonl").outputOfSuccess();
    assertThat(output).contains("open, greeting from-the-pom", "com.acme.Shop#serve: throughput", "Shop.java:29")
        .doesNotContain("given twice", "earlier runs");
    assertThat(shop.file("target/site/whatif/whatif.json")).content().contains("com.acme.Shop:29");
    assertThat(shop.file("target/site/whatif/index.html")).content().contains("sum = sum * 31");
    assertThat(shop.maven("whatif:report").outputOfSuccess()).contains("Shop.java:29", "the report is of earlier runs");
  }

  @Test
  void aBadOptionFailsTheBuildAndNamesItsPlace() throws Exception {
    Outcome outcome = shop.maven("whatif:report", "-Dwhatif.duraton=5s");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.output()).contains("-Dwhatif.*: Unknown option 'duraton'. Did you mean duration?");
  }

  @Test
  @Tag("thorough")
  void aMissingProfileAndAMisplacedOptionAreExplained() throws Exception {
    assertThat(shop.maven("whatif:report").outputOfSuccess()).contains("There is no profile", "forkCount");
    Path pom = shop.file("pom.xml");
    Files.writeString(pom, Files.readString(pom).replaceAll("</?options>", ""));
    assertThat(shop.maven("whatif:prepare-agent").output()).contains("<progress> belongs inside <options>.");
    assertThat(shop.maven("whatif:prepare-agent", "-Dwhatif.skip").outputOfSuccess()).contains("Skipping whatif.");
  }
}
