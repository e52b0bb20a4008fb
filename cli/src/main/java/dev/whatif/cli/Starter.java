package dev.whatif.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A way to start the program's command. */
interface Starter {
  /** Each of the {@code prefixes} goes, with a space, before what the user has in that environment variable. */
  Process start(List<String> words, Map<String, String> prefixes) throws IOException, InterruptedException;
}
