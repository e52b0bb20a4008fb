package unmarked;

import java.nio.file.Files;
import java.nio.file.Path;

/** Loads steadily until the file "serve" exists, and then serves. */
public final class Phases {
  private Phases() {}

  public static void main(String[] args) {
    while (!Files.exists(Path.of("serve"))) {
      load();
    }
    while (true) {
      serve();
    }
  }

  private static void load() {
    Work.compute(100_000);
  }

  private static void serve() {
    Work.compute(100_000);
  }
}
