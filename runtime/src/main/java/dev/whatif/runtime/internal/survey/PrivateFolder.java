package dev.whatif.runtime.internal.survey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A temporary folder, for its owner alone, that holds one file until something has opened it. */
public final class PrivateFolder implements AutoCloseable {
  private final Path file;

  public PrivateFolder(String fileName) throws IOException {
    String temp = System.getProperty("java.io.tmpdir");
    // async-profiler's commands cannot quote these characters.
    Path parent = Path.of(temp.contains(",") || temp.contains("%") ? "/tmp" : temp).toAbsolutePath();
    // createTempDirectory would start SecureRandom, which is slow. This too fails rather than reuse what exists.
    Path folder = parent.resolve("whatif-".concat(Long.toHexString(System.nanoTime() * 31 + System.identityHashCode(this))));
    Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    file = folder.resolve(fileName);
  }

  public Path file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(file);
    Files.delete(file.getParent());
  }
}
