package dev.whatif.analysis.internal.runs;

/**
 * Why an earlier run is not like the newest.
 *
 * @param detail an example, or empty
 */
public record Difference(Kind kind, String detail) {
  /** What differs. */
  public enum Kind {
    CODE("a class loader brought another build of the code"),
    MODE("the mode was another"),
    SCOPE("the scope was another"),
    PROFILE("the time went to other code"),
    POINTS("the progress points were others"),
    RATE("the program ran at another rate"),
    UNKNOWN("too little was measured to show a likeness to the newest");

    private final String clause;

    Kind(String clause) {
      this.clause = clause;
    }
  }

  /** A clause for the reader. */
  public String text() {
    return kind.clause + (detail.isEmpty() ? "" : " (" + detail + ")");
  }
}
