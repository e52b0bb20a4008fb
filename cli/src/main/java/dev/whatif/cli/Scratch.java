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

  Path folder() throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("whatif").toAbsolutePath();
    }
    return folder;
  }

  Path file(String name) throws IOException {
    return folder().resolve(name);
  }

  /**
   * A path to the file that any JVM can take: {@code -javaagent} ends its jar's path at the first equals sign, and a JVM in
   * the C locale opens only ASCII paths. In a variable, a quotation mark cannot be quoted. Windows lets few users make links.
   */
  Path plainPathTo(Path file, String linkName) throws IOException {
    Path absolute = file.toAbsolutePath();
    boolean plain = absolute.toString().chars().allMatch(c -> c < 128 && c != '=' && c != '"');
    return plain || !Signals.EXIST ? absolute : Files.createSymbolicLink(file(linkName), absolute);
  }

  @Override
  public void close() throws IOException {
    if (folder != null) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.deleteIfExists(file);
        }
      }
      Files.delete(folder);
    }
  }
}
