package sample;

/** Stands for a program's code, which the agent's own packages never are. */
public final class Boxes {
  private Boxes() {}

  public static Integer boxingLine() {
    return new Throwable().getStackTrace()[0].getLineNumber();
  }
}
