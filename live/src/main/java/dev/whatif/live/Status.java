package dev.whatif.live;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The agent at one moment.
 *
 * @param owner the token of the {@code attach} command that started the agent, or 0
 * @param failure why the agent is disabled, or empty
 * @param profile the absolute path of the profile, and {@code run} the id of the run in it; empty until there is one
 * @param experiment the experiment under way, in words, or empty
 * @param unlisted how many more platform threads there are
 */
public record Status(long epochMillis, long owner, State state, String failure, String profile, String run, String experiment,
    List<ThreadStatus> threads, int unlisted) {
  /** Followed by a token, the agent's argument that makes it wait for that owner's request to start. */
  public static final String OWNER_ARGUMENT = "owner=";

  private static final int MAX_NAME = 120;
  private static final int MAX_TEXT = 4096;

  /** Leaves out the threads that do not fit. */
  byte[] encode(int limit) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(epochMillis);
    out.writeLong(owner);
    out.writeUTF(state.name());
    for (String text : List.of(failure, profile, run, experiment)) {
      out.writeUTF(clip(text, MAX_TEXT));
    }
    int roomForOne = 6 * MAX_NAME + 64;
    int listed = 0;
    for (; listed < threads.size() && out.size() + roomForOne < limit; listed++) {
      ThreadStatus thread = threads.get(listed);
      out.writeBoolean(true);
      out.writeLong(thread.id());
      out.writeUTF(clip(thread.name(), MAX_NAME));
      out.writeUTF(thread.activity().name());
      out.writeUTF(clip(thread.detail(), MAX_NAME));
    }
    out.writeBoolean(false);
    out.writeInt(unlisted + threads.size() - listed);
    return bytes.toByteArray();
  }

  static Status decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    return new Status(in.readLong(), in.readLong(), State.valueOf(in.readUTF()), in.readUTF(), in.readUTF(), in.readUTF(),
        in.readUTF(), decodeThreads(in), in.readInt());
  }

  private static List<ThreadStatus> decodeThreads(DataInputStream in) throws IOException {
    List<ThreadStatus> threads = new ArrayList<>();
    while (in.readBoolean()) {
      threads.add(new ThreadStatus(in.readLong(), in.readUTF(), ThreadStatus.Activity.valueOf(in.readUTF()), in.readUTF()));
    }
    return threads;
  }

  private static String clip(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length);
  }
}
