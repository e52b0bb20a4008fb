package dev.whatif.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts programs, one at a time, and passes whatif's signals on to the one that is running. */
final class Launcher {
  private @Nullable Child child;
  private @Nullable String signal;

  private Launcher() {}

  static Launcher takingOverSignals() {
    Launcher launcher = new Launcher();
    Signals.handle(launcher::forward);
    return launcher;
  }

  synchronized Child start(List<String> command, @Nullable Roster roster, Redirect output) throws IOException {
    child = new Child(command, roster, output);
    if (signal != null) {
      child.signal(signal);
    }
    return child;
  }

  /** Whether the user has asked whatif to end. */
  synchronized boolean wasSignalled() {
    return signal != null;
  }

  private synchronized void forward(String name) {
    signal = name;
    if (child != null) {
      child.signal(name);
    }
  }
}
