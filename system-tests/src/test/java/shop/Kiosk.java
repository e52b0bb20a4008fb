package shop;

import dev.whatif.Region;
import dev.whatif.ThroughputPoint;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.LogManager;
import javax.management.MBeanServerFactory;
import jdk.jfr.FlightRecorder;
import shop.core.Shift;

/** A service to attach to. Only {@link #fetch} matters, and it waits, so other processes cannot change its share. */
public final class Kiosk {
  private static final ReentrantLock TILL = new ReentrantLock();
  private static final Object SAFE = new Object();

  private Kiosk() {}

  public static final class OwnLogManager extends LogManager {}

  public static void main(String[] arguments) throws Exception {
    Shift.begin();
    TILL.lock();
    Shift.daemon("queuer", TILL::lock);
    Shift.daemon("sweeper", () -> {
      while (true) {
        sweep();
      }
    });
    synchronized (SAFE) {
      Shift.daemon("burglar", () -> {
        synchronized (SAFE) {
          SAFE.notifyAll();
        }
      });
      sell();
      System.out.println("open");
      while (!Shift.isOver()) {
        sell();
      }
    }
    if (Boolean.getBoolean("check")) {
      checkUntouched();
    }
  }

  @ThroughputPoint("sale")
  private static void sell() throws InterruptedException {
    try (Region sale = Region.enter("sale").with("paid", "cash")) {
      fetch();
    }
  }

  private static void fetch() throws InterruptedException {
    Thread.sleep(4);
  }

  private static void sweep() throws InterruptedException {
    Thread.sleep(3);
  }

  /** Listens to the hooks in the agent's place, and starts late what the agent must not have started. */
  private static void checkUntouched() throws Exception {
    Class<?> hooks = Class.forName("java.lang.WhatifHooks");
    Thread own = Thread.currentThread();
    AtomicInteger calls = new AtomicInteger();
    Object counter = Proxy.newProxyInstance(Kiosk.class.getClassLoader(), new Class<?>[] {hooks.getField("listener").getType()},
        (self, method, given) -> {
          calls.addAndGet(Thread.currentThread() == own ? 1 : 0);
          return method.getReturnType() == long.class ? (Object) 0L : null;
        });
    hooks.getField("listener").set(null, counter);
    hooks.getField("experimenting").set(null, counter);
    sell();
    LockSupport.parkNanos(1);
    new StringBuffer().append(TILL.tryLock());
    int seen = calls.get();
    hooks.getMethod("afterWait").invoke(null);
    System.out.println("hooks " + seen + " of " + calls);
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getSimpleName() + ", "
        + MBeanServerFactory.findMBeanServer(null).size() + " servers, recorder " + FlightRecorder.isInitialized());
  }
}
