package dev.whatif.benchmarks.programs;

import dev.whatif.Progress;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Many threads that sleep, work and take a lock, and are replaced as they end. The arguments are {@code platform} or
 * {@code virtual}, the number of threads, the seconds between two lines of output, and the number of lines. Each line holds
 * the live heap and the process's resident memory, in bytes.
 */
public final class Crowd {
  private static final int VISITS_A_SECOND = 10_000;
  private static final int VISITS_A_THREAD = 20;
  private static final int NUMBERS_A_VISIT = 2000;

  private final AtomicLong seeds = new AtomicLong();
  private final ThreadFactory factory;
  private final int meanSleepMillis;
  private long total;

  private Crowd(ThreadFactory factory, int threads) {
    this.factory = factory;
    meanSleepMillis = 1000 * threads / VISITS_A_SECOND;
  }

  public static void main(String[] args) throws ReflectiveOperationException, InterruptedException, IOException {
    int threads = Integer.parseInt(args[1]);
    Crowd crowd = new Crowd(args[0].equals("virtual") ? virtualThreads() : Executors.defaultThreadFactory(), threads);
    for (int i = 0; i < threads; i++) {
      crowd.addThread();
    }
    for (int line = 0; line < Integer.parseInt(args[3]); line++) {
      Thread.sleep(1000L * Integer.parseInt(args[2]));
      System.gc();
      System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() + " " + residentBytes());
    }
  }

  private static long residentBytes() throws IOException {
    return 1024 * Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", ""))).sum();
  }

  private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }

  private void addThread() {
    Thread thread = factory.newThread(this::live);
    thread.setDaemon(true);
    thread.start();
  }

  private void live() {
    SplittableRandom random = new SplittableRandom(seeds.incrementAndGet());
    try {
      do {
        Thread.sleep(random.nextInt(2 * meanSleepMillis));
        add(random.ints(NUMBERS_A_VISIT).sum());
        Progress.mark("visit");
      } while (random.nextInt(VISITS_A_THREAD) > 0);
      addThread();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void add(int sum) {
    total = 31 * total + sum;
  }
}
