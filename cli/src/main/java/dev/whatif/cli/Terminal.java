package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.printable;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.report.TextStyle;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;

/** Where whatif's own words go. */
final class Terminal {
  private static final String CLEAR_LINE = "\r\u001b[K";
  private static final int STATUS_WIDTH = 79;
  private static final int USUAL_WIDTH = 80;

  private Terminal() {}

  static void say(String message) {
    System.err.println("whatif: " + printable(message));
  }

  /** Unlike {@code System.out}, this writes UTF-8 in any locale, and tells of a full disk. Flush it; do not close it. */
  static Writer writer(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }

  /** Java can tell only whether standard input and output are a terminal, so a shell is asked. */
  static boolean showsStatus() throws IOException, InterruptedException {
    ProcessBuilder test = new ProcessBuilder("/bin/sh", "-c", "[ -t 2 ] && [ \"$TERM\" != dumb ]");
    return Signals.EXIST && test.redirectError(Redirect.INHERIT).start().waitFor() == 0;
  }

  /** How to write for standard output or standard error. {@code stty} fails unless the stream is a terminal. */
  static TextStyle style(FileDescriptor stream) throws IOException, InterruptedException {
    if (!Signals.EXIST) {
      return TextStyle.PLAIN;
    }
    boolean error = stream.equals(FileDescriptor.err);
    ProcessBuilder query = new ProcessBuilder("/bin/sh", "-c", error ? "stty size <&2 2>&1" : "stty size <&1 >&2");
    Process stty = (error ? query.redirectError(Redirect.INHERIT) : query.redirectOutput(Redirect.INHERIT)).start();
    String size = new String((error ? stty.getInputStream() : stty.getErrorStream()).readAllBytes(), UTF_8).strip();
    boolean terminal = stty.waitFor() == 0;
    int width = terminal ? columns(size.substring(size.indexOf(' ') + 1), USUAL_WIDTH) : TextStyle.PLAIN.width();
    return new TextStyle(columns(variable("COLUMNS"), width),
        terminal && variable("NO_COLOR").isEmpty() && !variable("TERM").equals("dumb"));
  }

  private static int columns(String number, int otherwise) {
    return number.matches("[1-9]\\d{0,4}") ? Integer.parseInt(number) : otherwise;
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  /** Replaces the status line. The cursor stays at its start, so the program's next line overwrites it. */
  static void status(String text) {
    String line = printable(text);
    System.err.print(CLEAR_LINE + line.substring(0, Math.min(line.length(), STATUS_WIDTH)) + "\r");
  }
}
