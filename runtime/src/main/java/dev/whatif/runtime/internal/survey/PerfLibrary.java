package dev.whatif.runtime.internal.survey;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** Loads async-profiler, and explains why it cannot work where it does not. */
final class PerfLibrary {
  private static final String FILE = "libasyncProfiler.so";
  private static final int HIGHEST_USABLE_PARANOIA = 2;

  private static @Nullable AsyncProfiler loaded;

  private PerfLibrary() {}

  /** Loading turns on HotSpot's DebugNonSafepoints for all code that is compiled from then on. */
  static synchronized AsyncProfiler load() {
    if (loaded == null) {
      loaded = extractAndLoad(requirePlatform());
    }
    return loaded;
  }

  /** Returns the library's resource for this platform. */
  static String requirePlatform() {
    return resourceFor(System.getProperty("os.name"), System.getProperty("os.arch"));
  }

  static String resourceFor(String os, String arch) {
    if (os.equals("Linux") && (arch.equals("amd64") || arch.equals("aarch64"))) {
      return (arch.equals("amd64") ? "/linux-x64/" : "/linux-arm64/").concat(FILE);
    }
    throw unusable("it has no native library for " + os + " on " + arch + ", only for Linux on x64 and arm64", null);
  }

  private static AsyncProfiler extractAndLoad(String resource) {
    try (InputStream library = PerfLibrary.class.getResourceAsStream(resource); PrivateFolder folder = new PrivateFolder(FILE)) {
      try (OutputStream out = new FileOutputStream(folder.file().toFile())) {
        library.transferTo(out);
      }
      return AsyncProfiler.getInstance(folder.file().toString());
    } catch (IOException e) {
      throw unwritable(e);
    } catch (UnsatisfiedLinkError e) {
      throw unusable("its native library does not load; if the temporary folder is mounted noexec, set -Djava.io.tmpdir to"
          + " another (" + withoutPath(e) + ")", e);
    }
  }

  /** Messages end up in profiles, which hold no values of system properties. */
  private static String withoutPath(UnsatisfiedLinkError error) {
    String message = String.valueOf(error.getMessage());
    return message.substring(Math.max(0, message.lastIndexOf(FILE)));
  }

  static BackendException unwritable(IOException cause) {
    return unusable("the temporary folder is missing, full or read-only; set -Djava.io.tmpdir to another", cause);
  }

  static BackendException refused(IllegalStateException cause) {
    return unusable(explainRefusal(String.valueOf(cause.getMessage()), paranoia()), cause);
  }

  static String explainRefusal(String error, int paranoia) {
    if (!error.startsWith("Perf events unavailable")) {
      return "async-profiler says: " + error;
    }
    return paranoia > HIGHEST_USABLE_PARANOIA
        ? "kernel.perf_event_paranoid is " + paranoia + " and must be " + HIGHEST_USABLE_PARANOIA + " or less"
        : "the kernel refuses perf_event_open, as a container's seccomp profile or a sandbox makes it do";
  }

  private static int paranoia() {
    try {
      return Integer.parseInt(Files.readAllLines(Path.of("/proc/sys/kernel/perf_event_paranoid")).get(0).strip());
    } catch (IOException noPerfEvents) {
      return 0;
    }
  }

  static BackendException unusable(String reason, @Nullable Throwable cause) {
    return new BackendException("the perf backend cannot work: " + reason, cause);
  }
}
