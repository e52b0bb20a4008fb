package sampled;

/** A loop of two lines, one of which calls a small method. */
public final class Loop {
  private static int line;

  private Loop() {}

  public static int lineBeforeLoop() {
    sum(0);
    return line;
  }

  static long sum(int count) {
    long sum = 0;
    line = new Throwable().getStackTrace()[0].getLineNumber();
    for (int i = 0; i < count; i++) {
      sum += square(i);
    }
    return sum;
  }

  private static long square(long value) {
    return value * value;
  }
}
