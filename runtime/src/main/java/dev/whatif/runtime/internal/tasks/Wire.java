package dev.whatif.runtime.internal.tasks;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Orders and reports travel as bytes, since the scheduler's messaging cannot see into the agent's class loader. */
public final class Wire {
  private Wire() {}

  public static byte[] encode(Serializable message) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    } catch (IOException e) {
      throw new IllegalStateException("cannot encode a message: " + e, e);
    }
    return bytes.toByteArray();
  }

  public static <T> T decode(byte[] bytes, Class<T> type) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot decode a message; do all processes use the same whatif jar? " + e, e);
    }
  }
}
