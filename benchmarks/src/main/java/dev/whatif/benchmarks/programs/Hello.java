package dev.whatif.benchmarks.programs;

/** Hello world, which tells the time. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    System.out.println(System.currentTimeMillis());
  }
}
