package dev.whatif.runtime.internal.weave;

import dev.whatif.LatencyPoint;
import dev.whatif.Progress;
import dev.whatif.ThroughputPoint;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.io.FileDescriptor;
import java.io.SyncFailedException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Code to weave. Tests find lines by their comments. */
public final class Fixtures {
  private static final Object LOCK = new Object();
  private static final AtomicInteger COUNTER = new AtomicInteger();
  private static volatile boolean running;
  private static int plain;
  private static Object nothing;

  private Fixtures() {}

  public static void block() {
    synchronized (LOCK) {
      Trace.step("held");
    }
  }

  public static void blockThatThrows() {
    synchronized (LOCK) {
      Trace.fail();
    }
  }

  public static synchronized void wholeMethod() {
    Trace.step("held");
  }

  public static void nestedBlocks() {
    synchronized (LOCK) {
      while (plain % 3 != 0) {
        synchronized (COUNTER) {
          try {
            if (increment() < 0) {
              return;
            }
          } finally {
            COUNTER.hashCode();
          }
        }
      }
      increment();
    }
  }

  private static int increment() {
    return ++plain;
  }

  public static void waits() throws InterruptedException {
    synchronized (LOCK) {
      LOCK.wait(1);
      LOCK.notifyAll();
    }
  }

  public static void sleeps() throws InterruptedException {
    Thread.sleep(1);
    Worker.sleep(0, 5);
    NoThread.sleep(1);
    Thread.yield();
    Thread.onSpinWait();
  }

  public static void syncsNoFile() throws SyncFailedException {
    new FileDescriptor().sync();
  }

  public static void waitsOnNothing() throws InterruptedException {
    long wide = 1;
    try {
      nothing.wait(wide, 2);
    } catch (NullPointerException e) {
      Trace.step(e.getMessage());
    }
  }

  public static void cleansUp() {
    try {
      Trace.step("work");
    } finally {
      running = false;
    }
  }

  static class Worker extends Thread {}

  static class NoThread {
    static void sleep(long millis) {
      Trace.step("own sleep");
    }
  }

  public static void publishes() {
    running = true;
    plain = 1;
    COUNTER.incrementAndGet();
    COUNTER.get();
  }

  public static void publishesInherited() {
    new Ring().advance();
  }

  static class Indices {
    volatile long tail;
    long cached;
  }

  static class Padded extends Indices {}

  static class Ring extends Padded {
    void advance() {
      cached = Trace.step("plain");
      tail = Trace.step("volatile");
    }
  }

  public static void handsOver() {
    new Mailbox().offer("letter");
    new Ballot().poll();
  }

  static class Mailbox extends ArrayDeque<String> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean offer(String letter) {
      return Trace.step(letter) > 0;
    }
  }

  static class Ballot {
    void poll() {
      Trace.step("no queue");
    }
  }

  public static void spins() {
    running = false;
    while (running) {
      continue;
    }
    plain = 3;
    int sum = 0;
    for (int i = 0; i < plain; i++) {
      sum += i;
    }
    Trace.step("sum" + sum);
  }

  public static void lines() {
    Trace.step("a");
    plain = Trace.step("b") + inScope() + new Names().size() + Trace.step("c"); // mixed
    Trace.step("d");
  }

  static int inScope() {
    return Trace.step("callee");
  }

  static class Names extends Library {}

  public static void throwing() {
    try {
      Trace.fail(); // caught
    } catch (IllegalStateException e) {
      Trace.step("handler");
    }
    Trace.fail(); // uncaught
  }

  public static void oneLineLoop() {
    int left = 3;
    if (left > 0) {
      Trace.step("a");
    } else {
      left++;
    }
    // The loop's head is reached by a jump, and shares a line with its body.
    while (left-- > 0 && Trace.step("turn") > 0) { } // loop
    Trace.step("b");
  }

  public static void creates() {
    Trace.step("a");
    Object made = new StringBuilder(Trace.step("b") > 0 ? "x" : "y"); // new
    Trace.step(made.toString());
  }

  public static void lambda() {
    Trace.callBack(() -> {
      Trace.step("a");
      Trace.step("b"); // in lambda
    });
  }

  public static void callsBack() {
    Trace.callBack(Fixtures::inScope); // calls back
  }

  public static void constructs() {
    new Built();
    new Built("fail");
  }

  static class Built extends Library {
    Built() {
      this(Trace.step("argument"));
    }

    Built(int size) {
      Trace.step("body");
    }

    Built(String failing) {
      this(Trace.fail());
    }
  }

  public static void overloads() {
    add();
    add(1);
    add("x");
  }

  static void add() {
    add(1);
  }

  static void add(int amount) {
    Trace.step("int");
  }

  static void add(String text) {
    Trace.step("text");
  }

  public static void statements() {
    for (int i = 0; i < 2; i++) { // for
      try {
        plain = Math.max(Trace.step("x"), // first of two
            i == 0 ? Trace.step("y") : Trace.fail());
      } catch (IllegalStateException e) {
        continue;
      } finally {
        Trace.step("z"); // finally
      }
    }
  }

  public static void oneLineLambda() {
    List.of("a", "b").forEach(name -> Trace.step(name)); // for each
  }

  public static void annotated() {
    Supplier<String> source = new Source();
    source.get();
    Progress.mark("direct");
  }

  static class Source implements Supplier<String> {
    @Override
    @ThroughputPoint("got")
    @LatencyPoint
    public String get() {
      return ignored();
    }

    @ThroughputPoint("refused")
    private String ignored() {
      return "";
    }
  }

  public static void serve() {
    running = true;
    while (running) {
      Trace.step("work"); // serve
      inScope();
      running = false;
    }
  }

  public static void armsWhileLooping() {
    boolean more = true;
    running = true;
    while (running) {
      Trace.step("turn");
      WhatifHooks.armed = Trace.probeToArm;
      running = more;
      more = false;
    }
  }

  interface Service {
    void handle();
  }

  interface Store {
    int find(long id, String name);

    int size();

    default int count() {
      return Trace.step("default");
    }
  }

  static class OwnStore extends Library implements Store {
    @Override
    public int find(long id, String name) {
      return Trace.step("own " + id + name);
    }
  }

  public static void callsStores() {
    for (Store store : List.of(Trace.proxy(Store.class), new OwnStore())) {
      plain = store.find(7, "x") + store.size() + Trace.step("sum"); // stores
      Trace.step("next");
    }
  }

  public static void callsDefault() {
    Store store = new OwnStore();
    plain = store.count(); // default
  }

  public static void callsFailingProxy() {
    Service service = Trace.proxy(Service.class);
    service.handle(); // failing proxy
  }
}
