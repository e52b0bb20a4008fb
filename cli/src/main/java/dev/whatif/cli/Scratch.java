package dev.whatif.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary folder for its owner alone, made on first use. */
final class Scratch implements Closeable {
  private @Nullable Path folder;

  Path file(String name) throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("whatif");
    }
    return folder.resolve(name);
  }

  /**
   * A path to the file that any JVM can take: {@code -javaagent} ends its jar's path at the first equals sign, and a JVM in
   * the C locale opens only ASCII paths.
   */
  Path plainPathTo(Path file, String linkName) throws IOException {
    Path absolute = file.toAbsolutePath();
    boolean plain = absolute.toString().chars().allMatch(c -> c < 128 && c != '=');
    return plain ? absolute : Files.createSymbolicLink(file(linkName), absolute);
  }

  @Override
  public void close() throws IOException {
    if (folder != null) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }
}
