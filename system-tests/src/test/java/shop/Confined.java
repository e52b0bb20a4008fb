package shop;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import shop.core.Shift;

/** Opens files in a JVM that is tight as its argument says: with a security manager, or with this many more threads. */
public final class Confined {
  private Confined() {}

  @SuppressWarnings("removal")
  public static void main(String[] arguments) throws Exception {
    String file = System.getProperty("java.class.path").split(":")[0] + "/shop/Confined.class";
    Shift.begin();
    if (arguments[0].equals("guarded")) {
      System.setSecurityManager(new SecurityManager());
    } else {
      crowd(Integer.parseInt(arguments[0]));
    }
    do {
      serve(file);
    } while (!Shift.isOver());
    System.out.println("closed");
  }

  private static void crowd(int threads) {
    for (int i = 0; i < threads; i++) {
      Thread idle = new Thread(null, () -> LockSupport.parkNanos(Long.MAX_VALUE), "idle", 1 << 18);
      idle.setDaemon(true);
      idle.start();
    }
  }

  private static void serve(String file) throws IOException, InterruptedException {
    new FileInputStream(file).close();
    Thread.sleep(1);
  }
}
