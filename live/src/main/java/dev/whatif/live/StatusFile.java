package dev.whatif.live;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.CountersManager;
import org.agrona.concurrent.status.CountersReader;

/**
 * The mapped file in which a JVM's agent shows its counters and status, and takes requests. The file has no name: others
 * reach it through the JVM's own descriptor in {@code /proc}. So only those who may debug the JVM can open it, it goes when
 * the JVM does, however that happens, and it cannot be taken for another process's.
 */
public final class StatusFile implements Closeable {
  /** In memory, since a write to a page that is on its way to a disk could hold up the JVM's safepoints. */
  private static final String PREFIX = "/dev/shm/whatif-status-";
  /** "whatif" and the layout's version. */
  private static final long MAGIC = 0x776861746966_0001L;

  private static final int VERSION = 8;
  private static final int HEARTBEAT = 16;
  private static final int METADATA = 64;
  private static final int SLOTS = Variable.values().length;
  private static final int VALUES = METADATA + SLOTS * CountersReader.METADATA_LENGTH;
  private static final int STATUS = VALUES + SLOTS * CountersReader.COUNTER_LENGTH;
  private static final int STATUS_LENGTH = 64 * 1024;
  private static final int MAILBOX = STATUS + 2 * STATUS_LENGTH;
  private static final int LENGTH = MAILBOX + Mailbox.LENGTH;

  private final FileChannel channel;
  private final UnsafeBuffer buffer;
  private final CountersManager counters;
  private final Mailbox mailbox;

  private StatusFile(FileChannel channel) throws IOException {
    this.channel = channel;
    buffer = new UnsafeBuffer(channel.map(FileChannel.MapMode.READ_WRITE, 0, LENGTH));
    counters = new CountersManager(
        new UnsafeBuffer(buffer, METADATA, VALUES - METADATA), new UnsafeBuffer(buffer, VALUES, STATUS - VALUES));
    mailbox = new Mailbox(channel, new UnsafeBuffer(buffer, MAILBOX, Mailbox.LENGTH));
  }

  /** Makes this JVM's file. Others find it once it holds a status. */
  public static StatusFile create() throws IOException {
    FileChannel channel = FileChannel.open(Path.of(PREFIX.concat(Long.toHexString(System.nanoTime()))),
        Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      // A lack of space shows now, and not as a fault in a later write.
      for (ByteBuffer zeros = ByteBuffer.allocate(LENGTH); zeros.hasRemaining(); ) {
        channel.write(zeros);
      }
      StatusFile file = new StatusFile(channel);
      for (Variable variable : Variable.values()) {
        if (variable.isCounter()) {
          file.counters.allocate(variable.key());
        }
      }
      return file;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** The file of a process, if whatif's agent has run in it. */
  public static Optional<StatusFile> of(long pid) throws IOException {
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc", Long.toString(pid), "fd"))) {
      for (Path descriptor : descriptors) {
        try {
          if (Files.readSymbolicLink(descriptor).toString().startsWith(PREFIX)) {
            return open(descriptor);
          }
        } catch (NoSuchFileException closedMeanwhile) {
          // This one stays open.
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<StatusFile> open(Path descriptor) throws IOException {
    FileChannel channel = FileChannel.open(descriptor, READ, WRITE);
    UnsafeBuffer start = new UnsafeBuffer(ByteBuffer.allocate(Long.BYTES));
    channel.read(start.byteBuffer(), 0);
    if (start.getLong(0) == MAGIC && channel.size() == LENGTH) {
      return Optional.of(new StatusFile(channel));
    }
    channel.close();
    if (start.getLong(0) != 0) {
      throw new IOException("That JVM runs the agent of another version of whatif.");
    }
    return Optional.empty();
  }

  /** Replaces the status. It goes to the half that is not being read, so a JVM that is stopped midway still shows a whole one. */
  public void publish(Status status) throws IOException {
    long next = buffer.getLong(VERSION) + 1;
    buffer.putBytes(statusOffset(next), status.encode(STATUS_LENGTH));
    buffer.putLongVolatile(VERSION, next);
    buffer.putLongVolatile(0, MAGIC);
  }

  public Status status() throws IOException {
    byte[] bytes = new byte[STATUS_LENGTH];
    long version;
    do {
      version = buffer.getLongVolatile(VERSION);
      buffer.getBytes(statusOffset(version), bytes);
      VarHandle.acquireFence();
    } while (version != buffer.getLongVolatile(VERSION));
    return Status.decode(bytes);
  }

  private static int statusOffset(long version) {
    return STATUS + (int) (version & 1) * STATUS_LENGTH;
  }

  public void setCounter(Variable counter, long value) {
    counters.setCounterValue(idOf(counter), value);
  }

  public long counter(Variable counter) {
    return counters.getCounterValue(idOf(counter));
  }

  private int idOf(Variable counter) {
    int id = 0;
    while (!counters.getCounterLabel(id).equals(counter.key())) {
      id++;
    }
    return id;
  }

  /** Tells the agent that the command which started it is still there. */
  public void beat() {
    buffer.getAndAddLong(HEARTBEAT, 1);
  }

  public long beats() {
    return buffer.getLongVolatile(HEARTBEAT);
  }

  public Mailbox mailbox() {
    return mailbox;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
