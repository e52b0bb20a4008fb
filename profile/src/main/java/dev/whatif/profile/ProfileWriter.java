package dev.whatif.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Adds entries to a profile, each in one write under a file lock, so that runs can share a file and be killed at any time.
 * It uses none of a channel's blocking calls, since an interrupt would close the file.
 */
public final class ProfileWriter implements Closeable {
  private static final int LOCK_SECONDS = 10;
  private static final int OVERTAKE_MILLIS = 200;
  /** A byte that no profile reaches, since Windows lets no other handle read or write what is locked. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private final RandomAccessFile file;
  /** Lines go wherever the end is by then, so a writer that hung with the lock overwrites nothing when it wakes. */
  private final FileOutputStream end;
  private final boolean overtakes;
  private boolean overtook;

  private ProfileWriter(Path path, boolean overtakes) throws IOException {
    this.overtakes = overtakes;
    file = new RandomAccessFile(path.toFile(), "rw");
    end = new FileOutputStream(path.toFile(), true);
  }

  /**
   * Creates a profile, or opens one to add to it.
   *
   * @throws BadInputException if the file holds anything else, or another version; it is left as it was
   */
  public static ProfileWriter open(Path path) throws IOException {
    return open(path, false);
  }

  /** The same. A writer that {@code overtakes} goes without a lock that stays taken, which is safe among writers on one host. */
  public static ProfileWriter open(Path path, boolean overtakes) throws IOException {
    ProfileWriter writer = new ProfileWriter(path, overtakes);
    try {
      // Closing any stream of a file drops the process's lock on it, so this check comes before the lock.
      if (writer.file.length() == 0 || !ProfileReader.hasHeader(path)) {
        writer.write(ProfileFormat.HEADER.getBytes(US_ASCII));
      }
      return writer;
    } catch (IOException | RuntimeException e) {
      writer.close();
      throw e;
    }
  }

  /** When this returns, the entry outlives the process. */
  public synchronized void append(Entry entry) throws IOException {
    write(EntryEncoder.encode(entry));
  }

  private void write(byte[] lines) throws IOException {
    try (FileLock lock = lock()) {
      overtook = lock == null;
      if (lock != null) {
        seekToFreshLine();
      }
      end.write(lines);
    }
  }

  /** Drops what a killed run or a full disk left of a last line. */
  private void seekToFreshLine() throws IOException {
    long length = file.length();
    file.seek(Math.max(0, length - 1));
    if (length == 0 || file.read() == '\n') {
      return;
    }
    byte[] tail = new byte[(int) Math.min(length, Limits.MAX_LINE_BYTES + 1)];
    file.seek(length - tail.length);
    file.readFully(tail);
    int start = tail.length;
    while (start > 0 && tail[start - 1] != '\n') {
      start--;
    }
    if (tail.length - start > Limits.MAX_LINE_BYTES) {
      throw new IOException("the profile's last line is longer than the limit of " + Limits.MAX_LINE_BYTES + " bytes");
    }
    if (ProfileReader.isWhole(Arrays.copyOfRange(tail, start, tail.length))) {
      end.write('\n');
    } else if (file.length() == length) {
      // Otherwise the line was no torn one: a writer that overtakes was in the middle of it.
      file.setLength(length - tail.length + start);
    }
  }

  private @Nullable FileLock lock() throws IOException {
    long start = System.nanoTime();
    FileLock lock;
    while ((lock = tryLock()) == null) {
      if (overtakes && (overtook || System.nanoTime() - start > TimeUnit.MILLISECONDS.toNanos(OVERTAKE_MILLIS))) {
        return null;
      }
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(LOCK_SECONDS)) {
        throw new IOException("another process has kept the profile locked for " + LOCK_SECONDS + " s");
      }
      LockSupport.parkNanos(200_000);
    }
    return lock;
  }

  private @Nullable FileLock tryLock() throws IOException {
    try {
      return file.getChannel().tryLock(LOCKED_BYTE, 1, false);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (file) {
      end.close();
    }
  }
}
