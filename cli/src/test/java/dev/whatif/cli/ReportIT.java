package dev.whatif.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the shipped jar's report and diff commands from a shell. */
class ReportIT {
  @TempDir
  private Path folder;

  private String shell(String script) throws Exception {
    Files.write(folder.resolve("p"), Files.readAllBytes(Path.of("src/main/training/profile.jsonl")));
    ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", script.replace("whatif ", "$JAVA -jar \"$JAR\" "))
        .directory(folder.toFile()).redirectErrorStream(true);
    shell.environment().keySet().removeAll(List.of("NO_COLOR", "COLUMNS"));
    shell.environment().putAll(Map.of("TERM", "xterm", "JAR", Path.of("target/whatif.jar").toAbsolutePath().toString(),
        "JAVA", Path.of(System.getProperty("java.home"), "bin", "java") + " -XX:TieredStopAtLevel=1"));
    Process process = shell.start();
    try (InputStream out = process.getInputStream()) {
      return new String(out.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource({"html, uPlot=function", "md, ## whatif", "csv, 'point,kind,rank'", "coz, selected-samples="})
  void anOutputFilesExtensionPicksTheFormat(String extension, String content) throws Exception {
    assertThat(shell("whatif report p -o r." + extension + " && cat r." + extension)).contains(content);
  }

  @Test
  void readsItsOwnCozOutputAndComparesProfiles() throws Exception {
    assertThat(shell("whatif report p --format coz >c && whatif report c && whatif diff p p"))
        .containsSubsequence("Imported from the coz format", "whatif diff:", "no prediction to check");
  }

  @Test
  void neverOverwritesAProfile() throws Exception {
    assertThat(shell("cp p other; whatif report p -o other; cmp p other && echo kept")).contains("is not overwritten", "kept");
  }

  @Test
  void aTerminalGetsItsWidthAndColourUnlessThatIsTurnedOff() throws Exception {
    assumeTrue(shell("script --version").contains("util-linux"), "There is no script command to make a terminal with.");
    assertThat(shell("whatif report p")).contains("Worth optimising").doesNotContain("\u001b");
    assertThat(shell("script -qec 'whatif report p' /dev/null")).contains("\u001b[1m");
    String narrow = shell("NO_COLOR=1 script -qec 'stty cols 44; whatif report p' /dev/null");
    assertThat(narrow).contains("Worth optimising").doesNotContain("\u001b");
    assertThat(narrow.lines()).allMatch(line -> line.length() <= 44);
  }
}
