package dev.whatif.profile;

/** How the notes begin that {@code whatif suggest} acts on. */
public final class SuggestionNotes {
  /** One suggestion, as an option to copy. */
  public static final String OPTION = "--";
  /** Also an answer, though it is no option. */
  public static final String OWN_POINTS = "The program marks its own progress";
  /** The agent has seen enough, and the program can be stopped. */
  public static final String SETTLED = "The program's work stayed the same";

  private SuggestionNotes() {}
}
