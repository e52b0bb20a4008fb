package dev.whatif.report;

import dev.whatif.profile.Entry;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A profile that gives the same entries when it is read again, even if it is a pipe or runs have added to it. */
final class Rereadable implements Closeable {
  final Path path;
  private @Nullable Path copy;
  private long entries;

  Rereadable(Path path) {
    this.path = path;
  }

  /** Passes on no more than this many of a file's entries. */
  static void readFirst(long count, Path file, Consumer<Entry> sink) throws IOException {
    long[] left = {count};
    ProfileReader.read(file, entry -> {
      if (left[0]-- > 0) {
        sink.accept(entry);
      }
    });
  }

  void read(Consumer<Entry> sink) throws IOException {
    Consumer<Entry> counted = sink.andThen(entry -> entries++);
    if (Files.isRegularFile(path) || !Files.exists(path)) {
      ProfileReader.read(path, counted);
      return;
    }
    copy = Files.createTempFile("whatif", ".jsonl");
    try (ProfileWriter writer = ProfileWriter.open(copy)) {
      ProfileReader.read(path, counted.andThen(entry -> {
        try {
          writer.append(entry);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }));
    } catch (UncheckedIOException e) {
      throw new IOException("cannot keep a temporary copy of " + path + ": " + e.getMessage(), e);
    }
  }

  void readAgain(Consumer<Entry> sink) throws IOException {
    readFirst(entries, copy != null ? copy : path, sink);
  }

  @Override
  public void close() throws IOException {
    if (copy != null) {
      Files.deleteIfExists(copy);
    }
  }
}
