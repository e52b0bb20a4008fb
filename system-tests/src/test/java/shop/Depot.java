package shop;

import java.util.concurrent.BlockingQueue;
import shop.core.Shift;
import vendor.Library;

/** Leaves nearly all its work to a library: to a proxy or, given any argument, to the library's thread. */
public final class Depot {
  private Depot() {}

  interface Stock {
    void reserve(long item);
  }

  public static void main(String[] arguments) throws InterruptedException {
    Stock stock = Library.implement(Stock.class);
    BlockingQueue<Integer> jobs = Library.startWorker();
    Shift.begin();
    while (!Shift.isOver()) {
      if (arguments.length == 0) {
        reserve(stock);
      } else {
        submit(jobs);
      }
    }
  }

  private static void reserve(Stock stock) {
    stock.reserve(7);
  }

  private static void submit(BlockingQueue<Integer> jobs) throws InterruptedException {
    Shift.compute(10_000);
    jobs.put(400_000);
  }
}
