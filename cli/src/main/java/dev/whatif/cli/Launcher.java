package dev.whatif.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Starts programs, one at a time, and passes whatif's signals on to the one that is running. */
final class Launcher {
  /** Null where this JVM is the process that the user started. */
  private final @Nullable ParentShell shell;
  private @Nullable Child child;
  private boolean signalled;

  private Launcher(@Nullable ParentShell shell) {
    this.shell = shell;
  }

  /** {@code typed} is the program's command as the user gave it. */
  static Launcher takingOverSignals(List<String> typed) {
    ParentShell shell = ParentShell.exists() ? new ParentShell(typed) : null;
    Launcher launcher = new Launcher(shell);
    if (shell == null) {
      Signals.handle(launcher::forward);
    } else {
      // A signal waits for a start to finish, and that waits for the shell's next event.
      ExecutorService inOrder = Executors.newSingleThreadExecutor();
      shell.listen(name -> inOrder.execute(() -> launcher.forward(name)));
    }
    return launcher;
  }

  synchronized Child start(List<String> command, @Nullable Roster roster, Redirect output)
      throws IOException, InterruptedException {
    child = new Child(shell == null ? new DirectStarter(output) : shell, command, roster);
    if (signalled) {
      child.signal("TERM");
    }
    return child;
  }

  /** Whether the user has asked whatif to end. */
  synchronized boolean wasSignalled() {
    return signalled;
  }

  private synchronized void forward(String name) {
    signalled |= Signals.ENDING.contains(name);
    if (child != null) {
      child.signal(name);
    }
  }
}
