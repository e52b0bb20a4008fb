package unmarked;

import dev.whatif.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A plain loop beside an idle poll and a housekeeper. It starts to mark its progress once the file "mark" exists. */
public final class Orders {
  private static volatile boolean marking;

  private Orders() {}

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("goodbye")));
    Executors.newSingleThreadScheduledExecutor().scheduleWithFixedDelay(Orders::sweep, 0, 10, TimeUnit.MILLISECONDS);
    new Thread(Orders::pollForEver).start();
    while (true) {
      serve();
      if (marking) {
        Progress.mark("served");
      }
    }
  }

  private static void serve() {
    price();
    Work.compute(50_000);
  }

  private static void price() {
    Work.compute(150_000);
  }

  private static void sweep() {
    Work.compute(1_000_000);
  }

  private static void pollForEver() {
    while (true) {
      poll();
    }
  }

  private static void poll() {
    LockSupport.parkNanos(20_000_000);
    marking = Files.exists(Path.of("mark"));
  }
}
