package dev.whatif.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;

/** A shell that sends signals, which Java cannot do, and that stops the program if whatif is killed. Windows has none. */
final class Guard implements Closeable {
  /** Each line is a signal and all the processes to look after. Those of the last line are stopped when the input ends. */
  private static final String SCRIPT = """
      trap '' HUP INT QUIT TERM USR1
      while read -r signal named; do
        pids=$named
        [ "$signal" = none ] || kill -s "$signal" $pids
      done
      signal=TERM
      for second in $(seq "$1"); do
        alive=
        for pid in $pids; do kill -s "$signal" "$pid" && alive="$alive $pid"; done
        [ -n "$alive" ] || exit
        pids=$alive signal=0
        sleep 1
      done
      kill -s KILL $pids
      """;

  private final OutputStream orders;
  private List<ProcessHandle> watched = List.of();

  Guard(Duration grace) throws IOException {
    orders = Signals.EXIST
        ? new ProcessBuilder("/bin/sh", "-c", SCRIPT, "whatif-guard", "" + grace.toSeconds()).redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD).start().getOutputStream()
        : OutputStream.nullOutputStream();
  }

  /** Names the processes that must not outlive whatif. */
  void watch(List<ProcessHandle> processes) {
    if (!processes.equals(watched)) {
      order("none", processes);
    }
  }

  void signal(String name, List<ProcessHandle> processes) {
    // On Windows, Ctrl-C has reached the program through the console, and there is no gentle way to end it.
    if (!order(name, processes) || (!Signals.EXIST && name.equals("TERM"))) {
      processes.forEach(ProcessHandle::destroy);
    }
  }

  private boolean order(String signal, List<ProcessHandle> processes) {
    watched = processes;
    try {
      orders.write(processes.stream().map(each -> " " + each.pid()).collect(joining("", signal, "\n")).getBytes(US_ASCII));
      orders.flush();
      return true;
    } catch (IOException guardIsGone) {
      return false;
    }
  }

  /** The processes that are still watched get stopped. */
  @Override
  public void close() {
    try {
      orders.close();
    } catch (IOException guardIsGone) {
      watched.forEach(ProcessHandle::destroy);
    }
  }
}
