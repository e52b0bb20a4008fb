package shop;

/** A batch job whose one long step is a wait. It prints the longest gap between the beats of a heartbeat that follows. */
public final class Batch {
  private Batch() {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread worker = new Thread(() -> fetch(Long.parseLong(arguments[0])));
    worker.start();
    long longest = 0;
    for (int beatsAfter = 0; beatsAfter < 3; beatsAfter += worker.isAlive() ? 0 : 1) {
      long start = System.nanoTime();
      Thread.sleep(10);
      longest = Math.max(longest, System.nanoTime() - start);
    }
    System.out.println(longest / 1_000_000);
  }

  private static void fetch(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
