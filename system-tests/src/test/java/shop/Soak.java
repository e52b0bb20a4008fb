package shop;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import shop.core.Shift;

/**
 * Churns threads, unloads classes and fights over locks for so many seconds after its input ends, and fails on a hang or on
 * growth. It counts time in short sleeps, so a stop of the whole process counts neither as running nor as a hang.
 */
public final class Soak {
  private static final int TICKS_PER_SECOND = 10;
  private static final int HANG_TICKS = 60 * TICKS_PER_SECOND;
  private static final Object MONITOR = new Object();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final BlockingQueue<Long> QUEUE = new ArrayBlockingQueue<>(4);
  private static final Map<String, AtomicLong> ROUNDS = new ConcurrentHashMap<>();

  private record Size(long heapKiB, long residentKiB, long classes, long threads, long files) {
    static Size now() throws IOException {
      System.gc();
      long heap = ManagementFactory.getMemoryPoolMXBeans().stream().map(pool -> pool.getCollectionUsage())
          .mapToLong(usage -> usage == null ? 0 : usage.getUsed()).sum();
      long pages = Long.parseLong(Files.readAllLines(Path.of("/proc/self/statm")).get(0).split(" ")[1]);
      return new Size(heap / 1024, 4 * pages, ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
          ManagementFactory.getThreadMXBean().getThreadCount(), new File("/proc/self/fd").list().length);
    }

    /** Allows for late loading and compiling, and for a survey's file for each thread, however long the soak is. */
    boolean grewFrom(Size early) {
      return heapKiB > early.heapKiB + 8_000 || residentKiB > early.residentKiB + 100_000 || classes > early.classes + 1_000
          || threads > early.threads + 10 || files > early.files + 100;
    }
  }

  private Soak() {}

  public static void main(String[] arguments) throws Exception {
    int ticks = Integer.parseInt(arguments[0]) * TICKS_PER_SECOND;
    repeat("threads", Soak::churn);
    repeat("classes", Soak::loadAndDrop);
    repeat("producer", () -> QUEUE.put(contend()));
    repeat("consumer", () -> consume());
    System.in.readAllBytes();
    Size early = null;
    List<AtomicLong> counters = List.copyOf(ROUNDS.values());
    long[] seen = new long[counters.size()];
    int[] seenAt = new int[counters.size()];
    for (int tick = 1; tick <= ticks || !allMovedSince(seenAt, ticks); tick++) {
      Thread.sleep(1000 / TICKS_PER_SECOND);
      for (int i = 0; i < seen.length; i++) {
        if (counters.get(i).get() > seen[i]) {
          seen[i] = counters.get(i).get();
          seenAt[i] = tick;
        } else if (tick - seenAt[i] > HANG_TICKS) {
          Thread.getAllStackTraces().forEach((thread, stack) -> System.out.println(thread + " " + Arrays.toString(stack)));
          end("hang");
        }
      }
      if (tick % (ticks / 3) == 0 && tick < ticks) {
        Size size = Size.now();
        early = early == null ? size : early;
        System.out.println(tick / TICKS_PER_SECOND + " s: " + size);
      }
    }
    Size late = Size.now();
    System.out.println("end: " + late + ", unloaded " + ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount());
    end(late.grewFrom(early) ? "growth" : "passed");
  }

  private static boolean allMovedSince(int[] seenAt, int tick) {
    return Arrays.stream(seenAt).allMatch(at -> at >= tick);
  }

  private static void end(String verdict) {
    System.out.println(verdict + " after rounds " + ROUNDS);
    System.exit(verdict.equals("passed") ? 0 : 1);
  }

  private static void repeat(String name, Shift.Task task) {
    AtomicLong rounds = new AtomicLong();
    ROUNDS.put(name, rounds);
    Shift.daemon(name, () -> {
      while (true) {
        task.run();
        rounds.incrementAndGet();
      }
    });
  }

  private static void churn() throws InterruptedException {
    Thread first = Shift.daemon("brief", Soak::contend);
    Shift.daemon("brief", Soak::contend).join();
    first.join();
    Thread.sleep(1);
  }

  private static void loadAndDrop() throws Exception {
    URL[] classes = {Soak.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(classes, null)) {
      ((Runnable) loader.loadClass(Plugin.class.getName()).getConstructor().newInstance()).run();
    }
    Thread.sleep(2);
  }

  private static void consume() throws InterruptedException {
    QUEUE.take();
    contend();
    synchronized (MONITOR) {
      MONITOR.wait(1);
    }
  }

  private static long contend() {
    long sum = 0;
    for (int i = 0; i < 20; i++) {
      synchronized (MONITOR) {
        sum += Shift.compute(500);
        MONITOR.notifyAll();
      }
      LOCK.lock();
      try {
        sum += Shift.compute(500);
      } finally {
        LOCK.unlock();
      }
    }
    return sum;
  }

  /** Hot enough to get probes, so that classes are retransformed while their like are unloaded. */
  public static final class Plugin implements Runnable {
    private long state;

    @Override
    public synchronized void run() {
      for (int i = 0; i < 20_000; i++) {
        state = state * 31 + i;
      }
    }
  }
}
