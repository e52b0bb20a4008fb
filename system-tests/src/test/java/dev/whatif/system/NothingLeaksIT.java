package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NothingLeaksIT extends OnEachJdk {
  /** The shell spells the odd folder's name, so that the locale of this JVM does not matter. */
  private static final String SCRIPT = """
      odd=$(printf 'my shop, caf\\303\\251 100%%=') java=$1
      mkdir "$odd" && cp "$2"/whatif.jar "$2"/whatif-agent.jar "$odd" && cp -R "$3" "$odd/classes" || exit
      trap 'rm -rf "$odd"' EXIT
      ln -s "$odd/profile.jsonl" whatif.jsonl
      "$java" -Djava.io.tmpdir=tmp -XX:TieredStopAtLevel=1 -jar "$odd/whatif.jar" run --progress 'Clerk#serve' \\
        -o "$odd/profile.jsonl" -- \\
        "$java" -Djava.io.tmpdir=tmp -Dpassword=secret-property -cp "$odd/classes" shop.Clerk secret-word
      status=$?
      rm whatif.jsonl && mv "$odd/profile.jsonl" whatif.jsonl
      exit $status
      """;

  @Test
  void aRunInOddPathsLeavesNoPortNoSecretAndNoFile() throws Exception {
    Path temporary = temporary();
    ProcessBuilder builder = new ProcessBuilder(
        "sh", "-c", SCRIPT, "sh", home + "/bin/java", Jvm.AGENT_JAR.getParent().toString(), Jvm.CLASSES.toString());
    builder.environment().put("TOKEN", "secret-variable");
    Jvm shell = start(builder).awaitDelays(2);
    List<String> open = new ArrayList<>();
    for (ProcessHandle process : shell.process.descendants().toList()) {
      open.addAll(openFiles(process));
    }
    assertThat(open).anyMatch(file -> file.endsWith("profile.jsonl"));
    for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
      Path file = Path.of("/proc/self/net", table);
      for (String socket : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        assertThat(open).doesNotContain("socket:[" + socket.strip().split("\\s+")[9] + "]");
      }
    }
    try (Stream<Path> files = Files.list(temporary)) {
      assertThat(files.filter(file -> !file.getFileName().toString().startsWith("whatif-"))).isNotEmpty()
          .allSatisfy(file -> assertThat(Files.getPosixFilePermissions(file)).allMatch(it -> it.name().startsWith("OWNER")));
    }
    assertThat(shell.finish()).as(shell::toString).isZero();
    assertThat(shell.err()).contains("my shop, caf\u00e9 100%=/profile.jsonl");
    assertThat(Files.readString(folder.resolve(Jvm.PROFILE))).contains("shop.Clerk")
        .doesNotContain("secret", "TOKEN", "password", "my shop", folder.toString(), home);
    assertThat(temporary).isEmptyDirectory();
  }

  private static List<String> openFiles(ProcessHandle process) throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc", Long.toString(process.pid()), "fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          files.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // A port would have stayed open.
        }
      }
    }
    return files;
  }
}
