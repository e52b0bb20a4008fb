package shop;

import java.util.ArrayList;
import java.util.List;
import shop.core.Shift;

/** Makes steady progress on little CPU, then ends as its argument says. */
public final class Clerk {
  private Clerk() {}

  public static void main(String[] arguments) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the shutdown hook ran")));
    Shift.begin();
    do {
      serve();
    } while (!Shift.isOver());
    switch (arguments.length == 0 ? "" : arguments[0]) {
      case "halt" -> Runtime.getRuntime().halt(9);
      case "hoard" -> hoard();
      default -> System.out.println("closed");
    }
  }

  private static void serve() throws InterruptedException {
    Thread.sleep(1);
  }

  static void refund() {}

  /** Keeps the heap full for long enough that the agent runs out too. */
  private static void hoard() throws InterruptedException {
    Thread own = Thread.currentThread();
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> Runtime.getRuntime().halt(thread == own ? 3 : 4));
    List<long[]> hoard = new ArrayList<>(1 << 20);
    for (int refusals = 0; true;) {
      try {
        hoard.add(new long[refusals == 0 ? 1000 : 1]);
      } catch (OutOfMemoryError e) {
        if (++refusals == 4) {
          throw e;
        }
        Thread.sleep(150);
      }
    }
  }
}
