package dev.whatif.runtime.internal.survey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts this process's file descriptors on Linux. perf takes one for each thread, and for each new one as it starts. */
final class Descriptors {
  private static final Pattern LIMIT = Pattern.compile("Max open files +(\\d+)");

  private Descriptors() {}

  /** The JDK's bean for this would need jdk.management, and reads all of the container's settings first. */
  static long limit() {
    try (InputStream in = new FileInputStream("/proc/self/limits")) {
      Matcher limit = LIMIT.matcher(new String(in.readAllBytes(), US_ASCII));
      return limit.find() ? Long.parseLong(limit.group(1)) : Integer.MAX_VALUE;
    } catch (IOException noneLeft) {
      return 0;
    }
  }

  static long free() {
    return Math.max(0, limit() - entries("/proc/self/fd"));
  }

  static long freeOncePerfRuns() {
    return Math.max(0, free() - entries("/proc/self/task"));
  }

  /** The listing fails if it cannot get a descriptor itself. */
  private static long entries(String folder) {
    String[] names = new File(folder).list();
    return names == null ? Integer.MAX_VALUE : names.length;
  }
}
