package dev.whatif.analysis;

/** What the experiments show about one target, allowing for the number of targets tried. */
public enum Verdict {
  /** Speeding it up helps. */
  GAIN,
  /** The curve falls: more speedup makes things worse. */
  CONTENTION,
  /** No speedup that was tried gains as much as {@link #NEGLIGIBLE}. */
  NO_EFFECT,
  /** None of the others is shown yet. */
  NOT_ENOUGH_DATA;

  /** A gain that is not worth anyone's work. */
  public static final double NEGLIGIBLE = 0.02;
}
