package dev.whatif.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.samples.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @TempDir
  private Path temporary;
  private Archive archive;
  private SampleProject shop;

  @BeforeEach
  void unpack() throws Exception {
    archive = Archive.unpackIn(temporary);
    shop = archive.shop();
  }

  @Test
  void runsThroughALinkWithAnArgumentFileAndTheUsersOwnOptions() throws Exception {
    Path link = Files.createSymbolicLink(temporary.resolve("link"), temporary.relativize(archive.home().resolve("bin/whatif")));
    Files.writeString(shop.file("arguments"), "-cp '" + archive.home().resolve("examples/target/whatif-examples.jar") + "'\n"
        + "-XshowSettings:properties dev.whatif.examples.Example1HotButIrrelevant 0.5");
    // whatif's own JVM has another collector, and would not start with two.
    shop.export("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC -Dgreeting=hello");
    String output = shop.run(List.of(link.toString(), "run", "--", "java", "@arguments")).outputOfSuccess();
    assertThat(output).containsOnlyOnce("Picked up JAVA_TOOL_OPTIONS").contains("greeting = hello", "The profile is in");
    assertThat(archive.runsIn("whatif.jsonl")).singleElement().asString().contains("Example1HotButIrrelevant");
  }

  @Test
  void profilesTheTestsUnderMavenAndNotMaven() throws Exception {
    Files.writeString(shop.file("whatif.properties"), "\uFEFFProgress = com.acme.Shop#serve\r\nsource=src\\main\\java\r\n");
    String output = archive.whatif("run --", shop.mavenCommand("test", "-Dprofile=whatif.jsonl")).outputOfSuccess();
    assertThat(output).contains("open, greeting from-the-pom", "BUILD SUCCESS", "Shop#serve: throughput", "Shop.java:29");
    assertThat(archive.runsIn("whatif.jsonl")).singleElement().asString()
        .contains("\"program\":\"tests\"", "\"scope\":[\"com.acme\",");
  }

  @Test
  void completesCommandsAndOptionsInBash() throws Exception {
    String script = "source \"$0\"; COMP_WORDS=(whatif \"$@\"); COMP_CWORD=$#; COMP_LINE=\"whatif $*\"; _complete_whatif; "
        + "echo \"${COMPREPLY[*]}\"";
    String file = archive.home().resolve("completion/whatif.bash").toString();
    assertThat(shop.run(List.of("bash", "-c", script, file, "sug")).output()).endsWith("suggest\n");
    assertThat(shop.run(List.of("bash", "-c", script, file, "run", "--dur")).output()).endsWith("--duration\n");
  }

  @Test
  void everyBundledLibraryIsListedWithItsNotices() throws IOException {
    Path licenses = archive.home().resolve("licenses");
    List<String> rows = Files.readAllLines(licenses.resolve("README.md")).stream().filter(line -> line.startsWith("|")).toList();
    List<String> named = Pattern.compile("`([^`]+)`").matcher(String.join("", rows)).results().map(name -> name.group(1))
        .toList();
    assertThat(named).filteredOn(name -> !name.endsWith("/")).isNotEmpty()
        .allSatisfy(notice -> assertThat(licenses.resolve(notice)).isNotEmptyFile());
    for (String jar : List.of("lib/whatif.jar", "lib/whatif-agent.jar")) {
      try (ZipFile zip = new ZipFile(archive.home().resolve(jar).toFile())) {
        assertThat(zip.stream().map(ZipEntry::getName).map(name -> name.replace("whatif-private/", "")))
            .filteredOn(name -> !name.matches("|.*/|dev/whatif/(?!shaded/).*|java/lang/Whatif.*|META-INF/(?!resources/).*"))
            .isNotEmpty().allMatch(name -> named.stream().anyMatch(name::startsWith));
      }
    }
  }

  @Test
  void theZipHoldsTheScriptForWindows() throws IOException {
    try (ZipFile zip = new ZipFile("target/" + Archive.NAME + ".zip")) {
      assertThat(new String(zip.getInputStream(zip.getEntry(Archive.NAME + "/bin/whatif.cmd")).readAllBytes(), UTF_8))
          .startsWith("@echo off\r\n").contains("lib\\whatif.jar");
      assertThat(zip.getEntry(Archive.NAME + "/lib/whatif.jar")).isNotNull();
    }
  }

  @Test
  @Tag("thorough")
  void runsTheDemo() throws Exception {
    assertThat(archive.whatif("demo", List.of()).outputOfSuccess()).contains("in countWords:", "Predicted:", "Measured:");
  }

  @Test
  @Tag("thorough")
  void aFreshCloneBuildsOnlyTheCommandAndRunsThroughALink() throws Exception {
    Path clone = temporary.resolve("fresh clone");
    shop.run(List.of("git", "clone", "-q", SampleProject.checkout().toUri().toString(), clone.toString())).outputOfSuccess();
    String link = Files.createSymbolicLink(temporary.resolve("link"), clone.resolve("whatif")).toString();
    assertThat(shop.run(List.of(link, "demo")).outputOfSuccess()).contains("building", "Predicted:", "Measured:");
    assertThat(shop.run(List.of(link, "run", "--duration", "3s", "--", "java", "src/main/java/com/acme/Shop.java"))
        .outputOfSuccess()).contains("The profile is in").doesNotContain("building");
    assertThat(List.of("integrations/maven/target", "distribution/target", "benchmarks/target"))
        .noneMatch(folder -> Files.exists(clone.resolve(folder)));
  }
}
