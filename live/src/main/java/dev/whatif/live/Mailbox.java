package dev.whatif.live;

import dev.whatif.profile.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;

/** Carries one request at a time from a command to the agent, which polls for it, and the reply back. */
public final class Mailbox {
  private static final int TEXT_LENGTH = 32 * 1024;
  /** The ticket of the request that waits to be taken, or 0; and that of the last one answered. */
  private static final int ASKED = 0;
  private static final int ANSWERED = 8;
  private static final int REFUSED = 16;
  private static final int REQUEST = 64;
  private static final int REPLY = REQUEST + TEXT_LENGTH;
  static final int LENGTH = REPLY + TEXT_LENGTH;

  private static final String SEPARATOR = "\0";
  private static final long POLL_MILLIS = 10;
  /** A request may have to wait for a large program's classes to be transformed. */
  private static final long REPLY_PATIENCE_MILLIS = 120_000;

  private final FileChannel channel;
  private final UnsafeBuffer buffer;

  Mailbox(FileChannel channel, UnsafeBuffer buffer) {
    this.channel = channel;
    this.buffer = buffer;
  }

  /**
   * Returns the agent's reply, or throws its refusal as a {@link BadInputException}.
   *
   * @param patienceMillis how long to wait for the agent to take the request, which is then withdrawn
   * @param alive whether there is still a JVM to wait for
   */
  @SuppressWarnings("try") // The lock keeps other commands out.
  public String ask(List<String> words, long patienceMillis, BooleanSupplier alive) throws IOException, InterruptedException {
    byte[] request = String.join(SEPARATOR, words).getBytes(StandardCharsets.UTF_8);
    if (request.length > TEXT_LENGTH - Integer.BYTES) {
      throw new BadInputException("A request to a running agent can be at most " + TEXT_LENGTH / 1024 + " KB long.");
    }
    try (FileLock lock = lock(patienceMillis)) {
      long ticket = System.nanoTime() | 1;
      // A command that was killed may have left a request.
      buffer.putLongVolatile(ASKED, 0);
      write(REQUEST, request);
      buffer.putLongVolatile(ASKED, ticket);
      for (long waited = 0; buffer.getLongVolatile(ANSWERED) != ticket; waited += POLL_MILLIS) {
        if (!alive.getAsBoolean()) {
          throw new IOException("The JVM ended before it had answered.");
        }
        if (waited >= patienceMillis && buffer.compareAndSetLong(ASKED, ticket, 0)) {
          throw new IOException("The agent does not answer, and nothing was changed. Is the JVM stopped?");
        }
        if (waited >= REPLY_PATIENCE_MILLIS) {
          throw new IOException("The agent has taken the request, but is still at work on it.");
        }
        Thread.sleep(POLL_MILLIS);
      }
      if (buffer.getInt(REFUSED) != 0) {
        throw new BadInputException(read(REPLY));
      }
      return read(REPLY);
    }
  }

  private FileLock lock(long patienceMillis) throws IOException, InterruptedException {
    for (long waited = 0; waited <= patienceMillis; waited += POLL_MILLIS) {
      FileLock lock = channel.tryLock();
      if (lock != null) {
        return lock;
      }
      Thread.sleep(POLL_MILLIS);
    }
    throw new IOException("The agent is busy with another command, and nothing was changed.");
  }

  /** Answers the request that is waiting, if one is. */
  public void serve(Function<List<String>, String> handler) {
    long ticket = buffer.getLongVolatile(ASKED);
    if (ticket == 0) {
      return;
    }
    String request = read(REQUEST);
    if (!buffer.compareAndSetLong(ASKED, ticket, 0)) {
      return;
    }
    String reply;
    boolean refused = false;
    try {
      reply = handler.apply(List.of(request.split(SEPARATOR, -1)));
    } catch (RuntimeException e) {
      reply = e instanceof BadInputException ? e.getMessage() : "The agent failed: " + e;
      refused = true;
    }
    write(REPLY, String.valueOf(reply).getBytes(StandardCharsets.UTF_8));
    buffer.putInt(REFUSED, refused ? 1 : 0);
    buffer.putLongVolatile(ANSWERED, ticket);
  }

  private void write(int offset, byte[] text) {
    int length = Math.min(text.length, TEXT_LENGTH - Integer.BYTES);
    buffer.putInt(offset, length);
    buffer.putBytes(offset + Integer.BYTES, text, 0, length);
  }

  private String read(int offset) {
    return buffer.getStringUtf8(offset);
  }
}
