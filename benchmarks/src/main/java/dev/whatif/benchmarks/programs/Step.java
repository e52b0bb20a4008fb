package dev.whatif.benchmarks.programs;

/** A step of {@link Services} that can really be shortened. It stands for library code, and stays out of scope. */
public enum Step {
  PREPARE(200), ROUTE(300), QUERY(800), AUDIT(1100), RENDER(400);

  /** Multiply-xorshift rounds in about one microsecond. A slower host takes more of them. */
  private static final double ROUNDS_PER_MICRO = 600 * Double.parseDouble(System.getProperty("slowness", "1"));

  private static long sink;

  private final int micros;

  Step(int micros) {
    this.micros = micros;
  }

  /** Which step a request has shortened, and by how much. */
  record Cut(Step step, int percent) {
    static final Cut NONE = new Cut(PREPARE, 0);
    /** Leaves out every step's work. */
    static final Cut ALL = new Cut(PREPARE, 100);

    static Cut parse(String text) {
      int slash = text.lastIndexOf('/');
      return new Cut(valueOf(text.substring(1, slash)), Integer.parseInt(text.substring(slash + 1)));
    }

    String path() {
      return "/" + step + "/" + percent;
    }
  }

  /** The amount of work is fixed, not the time, so a wait for a core lengthens it. */
  void compute(Cut cut) {
    double kept = cut.step == this || cut.equals(Cut.ALL) ? 1 - cut.percent / 100.0 : 1;
    long x = sink | 1;
    for (int i = (int) (micros * ROUNDS_PER_MICRO * kept); i > 0; i--) {
      x = (x ^ (x >>> 29)) * 0x9E3779B97F4A7C15L;
    }
    if (x == 0) {
      sink++;
    }
  }
}
