package shop;

import java.util.concurrent.locks.LockSupport;

/** Two threads, virtual ones from JDK 21, queue for a synchronized method, which therefore sets the rate alone. */
public final class Till {
  private Till() {}

  public static void main(String[] arguments) throws Exception {
    Runnable customer = () -> {
      while (true) {
        LockSupport.parkNanos(500_000);
        pay();
      }
    };
    for (int i = 0; i < 2; i++) {
      if (Runtime.version().feature() >= 21) {
        Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, customer);
      } else {
        new Thread(customer).start();
      }
    }
    System.in.readAllBytes();
    System.exit(0);
  }

  private static synchronized void pay() {
    LockSupport.parkNanos(8_000_000);
  }
}
