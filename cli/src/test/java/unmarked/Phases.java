package unmarked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Loads steadily until the file "serve" exists, and then serves. */
public final class Phases {
  private Phases() {}

  public static void main(String[] args) {
    loop();
  }

  /** It is running when whatif puts a counter in it, after which perf cannot unwind its frame. */
  private static void loop() {
    byte[] bytes = new byte[1 << 16];
    while (!Files.exists(Path.of("serve"))) {
      load();
    }
    while (true) {
      serve();
      Work.sink += Arrays.hashCode(bytes);
    }
  }

  private static void load() {
    Work.compute(100_000);
  }

  private static void serve() {
    Work.compute(100_000);
  }
}
