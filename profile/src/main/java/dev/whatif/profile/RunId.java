package dev.whatif.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Names a run, so that no other on any host has the same name, and the runs of one host can be told from another's. */
public final class RunId {
  private static final char AT = '@';

  private RunId() {}

  /** Replicas in containers start in the same millisecond with the same process id, but not in the same nanosecond. */
  public static String next() {
    int host = read("/proc/sys/kernel/hostname").concat(read("/etc/machine-id")).hashCode();
    return Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + '-' + ProcessHandle.current().pid() + '-'
        + Integer.toUnsignedString((int) System.nanoTime(), Character.MAX_RADIX) + AT
        + Integer.toUnsignedString(host, Character.MAX_RADIX);
  }

  /** A digest of the host that made the run; empty if its id has none. */
  public static String hostOf(String run) {
    int at = run.lastIndexOf(AT);
    return at < 0 ? "" : run.substring(at + 1);
  }

  private static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(256), ISO_8859_1);
    } catch (IOException notLinux) {
      return "";
    }
  }
}
