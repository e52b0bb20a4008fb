package dev.whatif.profile;

/** An option, a SPEC or a file is wrong. The message is for the user, and names the cause. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED = 200;

  public BadInputException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** The user's text in quotes, short and safe to show on a terminal. */
  public static String quote(Object text) {
    String whole = text.toString();
    return "'" + printable(whole.length() > MAX_QUOTED ? whole.substring(0, MAX_QUOTED) + "..." : whole) + "'";
  }

  /** The text with its control characters spelled out. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
        out.append(String.format("\\u%04x", (int) c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }
}
