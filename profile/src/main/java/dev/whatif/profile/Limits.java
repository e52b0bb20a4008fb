package dev.whatif.profile;

/** The sizes past which input is refused. */
public final class Limits {
  /** The most distinct names of progress points in one run. */
  public static final int MAX_POINTS = 64;
  /** The most that are read from one profile. Runs can add more between them, so the rest are left out, not refused. */
  public static final int MAX_POINTS_IN_PROFILE = 1024;
  /** The longest line of a profile. */
  public static final int MAX_LINE_BYTES = 1 << 20;
  /** The deepest nesting of arrays and objects in a profile. */
  public static final int MAX_NESTING = 16;

  private Limits() {}
}
