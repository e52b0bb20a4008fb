package shop;

import com.sun.jna.Function;
import java.util.concurrent.locks.LockSupport;
import shop.core.Shift;

/** Each deposit blocks for 3 ms in a native library, where no hook sees it, and sleeps for 1 ms. */
public final class Vault {
  private static final Function USLEEP = Function.getFunction("c", "usleep");

  private Vault() {}

  public static void main(String[] arguments) {
    Shift.begin();
    while (!Shift.isOver()) {
      deposit();
    }
  }

  private static void deposit() {
    flush();
    stamp();
  }

  private static void flush() {
    USLEEP.invokeInt(new Object[] {3000});
  }

  private static void stamp() {
    LockSupport.parkNanos(1_000_000);
  }
}
