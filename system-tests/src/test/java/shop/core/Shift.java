package shop.core;

import java.io.IOException;
import java.io.UncheckedIOException;

/** What the test programs share. They work until their standard input ends, so that no test depends on the clock. */
public final class Shift {
  private static volatile boolean over;
  private static volatile long sink;

  private Shift() {}

  public interface Task {
    void run() throws Exception;
  }

  public static void begin() {
    daemon("input", () -> {
      try {
        System.in.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      over = true;
    });
  }

  public static boolean isOver() {
    return over;
  }

  public static Thread daemon(String name, Task task) {
    Thread thread = new Thread(() -> {
      try {
        task.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Keeps a core busy for a few nanoseconds a step. */
  public static long compute(int steps) {
    long x = 88172645463325252L;
    for (int i = 0; i < steps; i++) {
      x = (x ^ (x << 13) ^ (x >>> 7)) * 31 + i;
    }
    sink = x;
    return x;
  }
}
