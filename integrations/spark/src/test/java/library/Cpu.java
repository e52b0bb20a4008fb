package library;

/** Stands for library code, out of scope. */
public final class Cpu {
  private static final int ROUNDS_PER_UNIT = 600_000;

  private Cpu() {}

  /** A fixed amount of work: a unit is about a millisecond. */
  public static long burn(long seed, double units) {
    long x = seed | 1;
    for (int left = (int) (units * ROUNDS_PER_UNIT); left > 0; left--) {
      x = (x ^ (x >>> 31)) * 0xBF58476D1CE4E5B9L;
    }
    return x;
  }
}
