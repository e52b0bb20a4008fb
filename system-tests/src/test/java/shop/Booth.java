package shop;

import dev.whatif.ThroughputPoint;
import shop.core.Shift;

/** Its workers queue for one monitor, in loops that never end. */
public final class Booth {
  private static final Object WINDOW = new Object();

  private Booth() {}

  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i < 3; i++) {
      Shift.daemon("worker", Booth::work);
    }
    System.out.println("open");
    System.in.read();
  }

  private static void work() throws InterruptedException {
    while (true) {
      synchronized (WINDOW) {
        serve();
      }
      Thread.sleep(1);
    }
  }

  @ThroughputPoint("ticket")
  private static void serve() throws InterruptedException {
    Thread.sleep(4);
  }
}
