package dev.whatif.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the {@code whatif} script in a tiny project, with stand-ins for Maven and Java. */
class ScriptTest {
  @TempDir
  private Path folder;
  private Path source;

  @BeforeEach
  void layOut() throws IOException {
    write("my project/whatif", Files.readString(Path.of("../whatif")));
    write("my project/cli/src/main/bin/whatif", Files.readString(Path.of("src/main/bin/whatif")));
    write("my project/pom.xml", "");
    write("my project/cli/pom.xml", "");
    source = write("my project/cli/src/main/Main.java", "good");
    write("bin/mvn", """
        #!/bin/sh
        echo "chatter from Maven"
        cat >/dev/null
        ! grep -rq broken cli/src && touch cli/target/whatif.jar cli/target/whatif-agent.jar
        """);
    write("bin/java", """
        #!/bin/sh
        for last; do :; done
        echo "$last $(cat)"
        """);
    write("input", "typed");
    Files.createSymbolicLink(folder.resolve("bin/link"), Path.of("../my project/whatif"));
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }

  private String messagesOfRun(int status, String output) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", "bin/link", "two words").directory(folder.toFile())
        .redirectInput(folder.resolve("input").toFile());
    builder.environment().put("JAVA_HOME", folder.toString());
    builder.environment().merge("PATH", folder.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
    Process script = builder.start();
    assertThat(new String(script.getInputStream().readAllBytes())).isEqualTo(output);
    assertThat(script.waitFor()).isEqualTo(status);
    return new String(script.getErrorStream().readAllBytes());
  }

  @Test
  void buildsQuietlyAndOnlyWhenSourcesChange() throws Exception {
    assertThat(messagesOfRun(0, "two words typed\n")).isEqualTo("whatif: building...\n");
    assertThat(messagesOfRun(0, "two words typed\n")).isEmpty();
    Files.writeString(source, "fine");
    assertThat(messagesOfRun(0, "two words typed\n")).contains("building");
    Files.delete(source);
    assertThat(messagesOfRun(0, "two words typed\n")).contains("building");
  }

  @Test
  void neverRunsAnOldBuildAfterAFailedOne() throws Exception {
    messagesOfRun(0, "two words typed\n");
    Files.writeString(source, "broken");
    assertThat(messagesOfRun(1, "")).contains("chatter from Maven", "the build failed");
    assertThat(messagesOfRun(1, "")).contains("the build failed");
  }
}
