package dev.whatif.runtime.internal.experiment;

import java.util.Arrays;

/** One thing that takes time from the program now and then, such as the JIT, and how much of it is usual. */
final class Disturbance {
  private static final int REMEMBERED = 31;
  /** A share of a window that is too small to matter. */
  private static final double TOLERATED = 0.04;
  private static final double USUAL_SPREAD = 1.5;

  private final double[] shares = new double[REMEMBERED];
  private int seen;

  /** Notes the share of a window that it took, and returns by how much that is more than usual; 0 if it is not. */
  double excess(double share) {
    // One window before the first counts as undisturbed.
    double[] sorted = shares.clone();
    shares[seen++ % REMEMBERED] = share;
    Arrays.sort(sorted);
    int remembered = Math.min(seen + 1, REMEMBERED);
    double usual = sorted[REMEMBERED - remembered + remembered / 3];
    return Math.max(0, share - USUAL_SPREAD * usual - TOLERATED);
  }
}
