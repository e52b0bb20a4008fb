package shop;

import dev.whatif.LatencyPoint;
import dev.whatif.Progress;
import dev.whatif.Span;
import dev.whatif.ThroughputPoint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import shop.core.Shift;

/** Marks each order once in every way there is. Orders begin late, and {@link #price} takes most of their time. */
public final class Checkout {
  public static final long LATE_MILLIS = 2_500;

  private Checkout() {}

  public static void main(String[] arguments) throws Exception {
    Shift.begin();
    Thread.sleep(LATE_MILLIS);
    Shift.daemon("irrelevant", () -> {
      while (true) {
        housekeep();
      }
    });
    ExecutorService courier = Executors.newSingleThreadExecutor();
    Pipe pipe = Pipe.open();
    try (Selector selector = Selector.open()) {
      pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
      pipe.sink().write(ByteBuffer.allocate(1));
      while (!Shift.isOver()) {
        order(courier, selector);
      }
    }
    courier.shutdown();
  }

  private static void order(ExecutorService courier, Selector alwaysReady) throws IOException, InterruptedException {
    Span shipping = Progress.begin("ship");
    open();
    try (Span span = Progress.begin("pay")) {
      price();
    }
    Progress.begin("cancelled").cancel();
    wrap();
    for (boolean valid : new boolean[] {true, false}) {
      try {
        validate(valid);
      } catch (IllegalArgumentException expected) {
        // Not progress.
      }
    }
    alwaysReady.select(key -> Progress.begin("selected").close());
    courier.execute(() -> {
      new Receipt();
      shipping.close();
    });
    Progress.mark("order");
  }

  private static void open() {}

  /** A wait, so that other processes on the machine cannot change its share. */
  @LatencyPoint("priced")
  private static void price() throws InterruptedException {
    Thread.sleep(5);
  }

  @ThroughputPoint
  private static void wrap() {
    Shift.compute(100_000);
  }

  @ThroughputPoint("valid")
  private static void validate(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException();
    }
  }

  private static void housekeep() throws InterruptedException {
    Thread.sleep(2);
  }

  private static final class Receipt {}
}
