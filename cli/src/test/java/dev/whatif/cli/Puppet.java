package dev.whatif.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Note;
import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/** A program that does as its arguments say, and a stand-in agent that writes known entries at once. */
public final class Puppet {
  private Puppet() {}

  public static void premain(String argument) throws IOException {
    Options options = Options.parseAgentArgument(argument);
    String run = UUID.randomUUID().toString();
    try (ProfileWriter profile = ProfileWriter.open(options.output())) {
      profile.append(new RunStart(run, 1, "Puppet", "build", "17", 2, "timer", Mode.LINE, options.seed(), List.of()));
      profile.append(new Note(run, "The points are " + options.progress() + "."));
      // The target takes half of the time. Doubling it costs a third of the slowed program's time.
      for (int i = 0; i < Integer.getInteger("experiments", 0); i++) {
        List<Window> windows = !options.verify() ? List.of(window(0, 0, 100, 0, i), window(0.5, 0, 100, 25, i + 1))
            : List.of(window(0, 0, 100, 0, i), window(0, 1, 150, 0, i + 1), window(0.5, 1, 150, Long.getLong("delay"), i + 2));
        profile.append(new Experiment(run, new Target("com.acme.Cart", "total", 42), "Cart.java", i, windows));
      }
      if (Boolean.getBoolean("finish")) {
        profile.append(new RunEnd(run, 1, 0));
      }
    }
  }

  private static Window window(double speedup, double slowdown, long millis, long delayMillis, int noise) {
    long nanos = millis * 1_000_000 + noise % 5 * 50_000;
    Reading reading = new Reading("done", PointKind.THROUGHPUT, 100, nanos, delayMillis * 1_000_000, 0, List.of());
    return new Window(speedup, slowdown, nanos, 50_000_000, 0, 0, List.of(reading));
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "exit" -> {
        System.out.print(List.of(args));
        System.in.transferTo(System.out);
        System.out.flush();
        System.exit(Integer.parseInt(args[1]));
      }
      case "inherit" -> {
        String[] words = Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0");
        System.out.print(String.join(" ", Files.readString(Path.of(args[1])),
            HexFormat.of().formatHex(words[words.length - 1].getBytes(ISO_8859_1)), System.getenv("a.b"),
            System.getenv("LC_ALL")));
      }
      case "serve" -> serve(() -> System.out.println("goodbye"));
      default -> serve(Puppet::sleep);
    }
  }

  private static void serve(Runnable onShutdown) {
    Runtime.getRuntime().addShutdownHook(new Thread(onShutdown));
    System.out.println(ProcessHandle.current().pid());
    sleep();
  }

  private static void sleep() {
    try {
      Thread.sleep(120_000);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
