package dev.whatif.profile;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code whatif run} meets the JVMs that inherit its agent through the environment. It offers the options there, and
 * each JVM leaves its process id. A daemon can keep the environment for days, so the offer ends with the run.
 */
public final class LaunchFolder {
  /** Starts an agent's argument that names such a folder. */
  public static final String PREFIX = "@";

  private static final String PROGRAM = "program-";
  private static final String TOOL = "tool-";
  /** Each JVM works a process's start out from the time of boot, which moves when the clock is set. */
  private static final long START_SLACK_SECONDS = 60;

  private final Path folder;
  private final Path offer;

  /** The folder must be private to the user. */
  public LaunchFolder(Path folder) {
    this.folder = folder;
    this.offer = folder.resolve("options");
  }

  /** Offers the options for as long as this process lives, or until {@link #withdraw}. */
  public void offer(String agentArgument) throws IOException {
    ProcessHandle self = ProcessHandle.current();
    Files.write(offer, List.of(Long.toString(self.pid()), Long.toString(startOf(self)), agentArgument));
  }

  /** Every JVM that has accepted is in {@link #programs} once this returns. */
  public void withdraw() throws IOException {
    Files.deleteIfExists(offer);
  }

  /** Signs this JVM in. Returns the agent's argument, or null for a tool and once the run is over. */
  public @Nullable String accept(boolean tool) throws IOException {
    try {
      List<String> lines = Files.readAllLines(offer);
      ProcessHandle whatif = ProcessHandle.of(Long.parseLong(lines.get(0))).orElse(null);
      if (whatif == null || Math.abs(startOf(whatif) - Long.parseLong(lines.get(1))) > START_SLACK_SECONDS) {
        return null;
      }
      Path own = folder.resolve((tool ? TOOL : PROGRAM) + ProcessHandle.current().pid());
      own.toFile().createNewFile();
      // After the run, another user could make a folder of the same name.
      return !tool && Files.getOwner(offer).equals(Files.getOwner(own)) ? lines.get(2) : null;
    } catch (NoSuchFileException over) {
      return null;
    }
  }

  /** The process ids of the program's JVMs, also of those that have ended. */
  public List<Long> programs() {
    return signedIn(PROGRAM);
  }

  public boolean hasSeenTool() {
    return !signedIn(TOOL).isEmpty();
  }

  private List<Long> signedIn(String kind) {
    List<Long> pids = new ArrayList<>();
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      if (file.getName().startsWith(kind)) {
        pids.add(Long.parseLong(file.getName().substring(kind.length())));
      }
    }
    return pids;
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
  }
}
