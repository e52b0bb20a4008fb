package shop;

import java.util.concurrent.locks.ReentrantLock;
import shop.core.Shift;

/** Overflows its stack again and again around a lock. Prints how often, and how often that left the lock held. */
public final class Cellar {
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static long steps;
  private static int overflows;
  private static int leftHeld;

  private Cellar() {}

  public static void main(String[] arguments) throws InterruptedException {
    Shift.begin();
    Thread thread = new Thread(null, () -> {
      while (!Shift.isOver()) {
        serve();
      }
    }, "deep", 200_000);
    thread.start();
    thread.join();
    System.out.println(overflows + " " + leftHeld);
  }

  private static void serve() {
    try {
      descend();
    } catch (StackOverflowError expected) {
      overflows++;
      leftHeld += LOCK.isHeldByCurrentThread() ? 1 : 0;
      while (LOCK.isHeldByCurrentThread()) {
        LOCK.unlock();
      }
    }
    Shift.compute(50_000);
  }

  private static void descend() {
    LOCK.lock();
    try {
      steps++;
    } finally {
      LOCK.unlock();
    }
    descend();
  }
}
