package dev.whatif.runtime.internal.program;

import dev.whatif.profile.LaunchFolder;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Decides whether a JVM that inherited the agent from {@code whatif run} is profiled. Called by the premain, first of all. */
public final class InheritedLaunch {
  private InheritedLaunch() {}

  /** The options behind an argument that names a {@link LaunchFolder}, or null if this JVM is to be left alone. */
  public static @Nullable String options(String argument) throws IOException {
    LaunchFolder folder = new LaunchFolder(Path.of(argument.substring(LaunchFolder.PREFIX.length())));
    return folder.accept(Program.detect().role() == Role.TOOL);
  }
}
