package dev.whatif.runtime.internal.tasks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/** For how long a thread has run, and has waited for a core. Both are 0 where the system does not tell. */
public record CoreTime(long runNanos, long queueNanos) implements Serializable {
  public static final CoreTime UNKNOWN = new CoreTime(0, 0);

  static CoreTime ofCurrentThread() {
    try (InputStream in = new FileInputStream("/proc/thread-self/schedstat")) {
      String[] fields = new String(in.readAllBytes(), US_ASCII).split(" ", -1);
      return new CoreTime(Long.parseLong(fields[0]), Long.parseLong(fields[1]));
    } catch (IOException notLinux) {
      return UNKNOWN;
    }
  }

  CoreTime since(CoreTime earlier) {
    return new CoreTime(runNanos - earlier.runNanos, queueNanos - earlier.queueNanos);
  }

  /** The real time that each nanosecond on a core took. */
  public double stretch() {
    return runNanos > 0 ? 1 + queueNanos / (double) runNanos : 1;
  }
}
