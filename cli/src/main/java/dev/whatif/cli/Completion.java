package dev.whatif.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for Bash and Zsh to the file that it is given. The build runs it for the archive. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]).toAbsolutePath();
    Files.createDirectories(file.getParent());
    Files.writeString(file, AutoComplete.bash("whatif", Syntax.commandLine()));
  }
}
