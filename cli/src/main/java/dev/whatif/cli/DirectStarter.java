package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;

/** Starts a command as a child of this JVM, which can give it only the standard streams. */
record DirectStarter(Redirect output) implements Starter {
  /** The script keeps some of the user's variables from whatif's own JVM, under this prefix. An empty one was not set. */
  private static final String KEPT = "WHATIF_USER_";

  @Override
  public Process start(List<String> words, Map<String, String> prefixes) {
    ProcessBuilder builder = new ProcessBuilder(words).inheritIO().redirectOutput(output);
    restore(builder.environment());
    prefixes.forEach((name, prefix) -> builder.environment().merge(name, prefix, (users, ours) -> ours + " " + users));
    try {
      return builder.start();
    } catch (IOException e) {
      Throwable why = e.getCause() == null ? e : e.getCause();
      throw new BadInputException("Cannot start " + quote(words.get(0)) + ": " + why.getMessage());
    }
  }

  private static void restore(Map<String, String> environment) {
    System.getenv().forEach((name, value) -> {
      if (name.startsWith(KEPT)) {
        environment.remove(name);
        environment.compute(name.substring(KEPT.length()), (same, ours) -> value.isEmpty() ? null : value);
      }
    });
  }
}
