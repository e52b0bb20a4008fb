package shop;

import dev.whatif.Region;
import java.io.IOException;

/** Works in one region until its input ends, and never waits. */
@SuppressWarnings("try")
public final class Mill {
  private static long flour;

  private Mill() {}

  public static void main(String[] args) throws IOException {
    Thread miller = new Thread(() -> {
      try (Region mill = Region.enter("mill")) {
        while (true) {
          grind();
        }
      }
    });
    miller.setDaemon(true);
    miller.start();
    System.in.read();
  }

  private static void grind() {
    for (int i = 0; i < 50_000; i++) {
      flour = flour * 31 + i;
    }
  }
}
