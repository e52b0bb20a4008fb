package dev.whatif.runtime.internal.group;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.whatif.runtime.internal.survey.PrivateFolder;
import dev.whatif.speedup.GroupClock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.AtomicBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A group's mapped file. Each member locks one byte of it, its seat, which the system frees however the member ends. So a file
 * with no seat taken is stale, whatever it holds. Only joining and leaving need the lock on one more byte, the door.
 */
final class GroupFile implements Closeable {
  private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");
  private static final int DOOR = GroupClock.SEATS;
  private static final long DOOR_SECONDS = 5;
  private static final int ZEROS = 1 << 16;

  private final Path path;
  private final Object identity;
  private final FileChannel channel;
  private final FileLock door;
  private @Nullable FileLock seat;

  private GroupFile(Path path, Object identity, FileChannel channel, FileLock door) {
    this.path = path;
    this.identity = identity;
    this.channel = channel;
    this.door = door;
  }

  /** Where the user's group of this name meets. A file in memory is never written back, which would stall its writers. */
  static Path named(String name) {
    Path memory = Path.of("/dev/shm");
    String user = Integer.toHexString(System.getProperty("user.name", "").hashCode());
    return (Files.isDirectory(memory) ? memory : Path.of("/tmp")).resolve("whatif-" + user + "-" + name + ".group");
  }

  /** Opens or creates the file, and keeps others from joining or leaving until {@link #admitOthers}. */
  static GroupFile open(Path path) throws IOException {
    UserPrincipal user = user();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DOOR_SECONDS);
    do {
      try {
        GroupFile file = tryOpen(path, user);
        if (file != null) {
          return file;
        }
      } catch (NoSuchFileException deleted) {
        if (!Files.isDirectory(path.toAbsolutePath().resolveSibling("."))) {
          throw new IOException("the folder of " + path + " does not exist", deleted);
        }
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
    } while (System.nanoTime() - deadline < 0);
    throw new IOException("another JVM has hung for " + DOOR_SECONDS + " s while it was joining");
  }

  /** A container's user may have no name, but owns what it creates. */
  private static UserPrincipal user() throws IOException {
    try (PrivateFolder own = new PrivateFolder("owner")) {
      return Files.getOwner(own.file().getParent());
    } catch (IOException e) {
      throw new IOException("cannot create the temporary folder " + e.getMessage(), e);
    }
  }

  private static @Nullable GroupFile tryOpen(Path path, UserPrincipal user) throws IOException {
    try {
      Files.createFile(path, PosixFilePermissions.asFileAttribute(PRIVATE));
    } catch (FileAlreadyExistsException usual) {
      // Checked next.
    }
    Object identity = checkedIdentity(path, user);
    FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS);
    GroupFile file = null;
    try {
      FileLock door = tryLock(channel, DOOR, 1);
      // The last member may have deleted the file meanwhile.
      file = door != null && identity.equals(checkedIdentity(path, user)) ? new GroupFile(path, identity, channel, door) : null;
      return file;
    } finally {
      if (file == null) {
        channel.close();
      }
    }
  }

  private static Object checkedIdentity(Path path, UserPrincipal user) throws IOException {
    PosixFileAttributes file = Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
    // A hard link would have another of the user's files filled with zeros.
    if (!file.isRegularFile() || !PRIVATE.containsAll(file.permissions()) || !file.owner().equals(user)
        || (int) Files.getAttribute(path, "unix:nlink", NOFOLLOW_LINKS) > 1) {
      throw new IOException(path + " is not a file that is private to this user. Remove it, or choose another name");
    }
    return Objects.requireNonNull(file.fileKey());
  }

  /** Whether any member is alive, if only hung. */
  boolean isInUse() throws IOException {
    return isLocked(0, GroupClock.SEATS);
  }

  boolean isTaken(int number) throws IOException {
    return isLocked(number, 1);
  }

  /** Maps the file, after filling it with zeros if it is stale. A full disk shows here, and not as a fault later. */
  AtomicBuffer map(int length) throws IOException {
    if (!isInUse()) {
      // Never truncated: a JVM that has left may still have it mapped.
      ByteBuffer zeros = ByteBuffer.allocate(ZEROS);
      for (long at = 0; at < length; ) {
        at += channel.write(zeros.clear(), at);
      }
    } else if (channel.size() < length) {
      throw new IOException(Board.OTHER_VERSION);
    }
    return new UnsafeBuffer(channel.map(FileChannel.MapMode.READ_WRITE, 0, length));
  }

  /** Takes the first free seat until {@link #close}. */
  int takeSeat() throws IOException {
    for (int number = 0; number < GroupClock.SEATS; number++) {
      seat = tryLock(channel, number, 1);
      if (seat != null) {
        return number;
      }
    }
    throw new IOException("it has " + GroupClock.SEATS + " members already, which is the limit");
  }

  void admitOthers() throws IOException {
    door.release();
  }

  /** The last member deletes the file. */
  @Override
  public void close() throws IOException {
    try (channel) {
      long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(200);
      boolean atDoor = door.isValid();
      while (!atDoor && System.nanoTime() - deadline < 0) {
        atDoor = tryLock(channel, DOOR, 1) != null;
        LockSupport.parkNanos(atDoor ? 0 : TimeUnit.MILLISECONDS.toNanos(1));
      }
      if (seat != null) {
        seat.release();
      }
      if (atDoor && !isInUse()) {
        delete();
      }
    }
  }

  /** A cleaner may have removed the file, and then the name may be another group's. */
  private void delete() throws IOException {
    try {
      if (identity.equals(Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS).fileKey())) {
        Files.delete(path);
      }
    } catch (NoSuchFileException removed) {
      // Nothing is left to do.
    }
  }

  private boolean isLocked(int from, int bytes) throws IOException {
    try (FileLock lock = tryLock(channel, from, bytes)) {
      return lock == null;
    }
  }

  private static @Nullable FileLock tryLock(FileChannel channel, int from, int bytes) throws IOException {
    try {
      return channel.tryLock(from, bytes, false);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }
}
