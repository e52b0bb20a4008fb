package dev.whatif.runtime.internal.points;

/** The keys of the arguments of a method that holds a BEGIN or an END: numbers, and the identity hashes of objects. */
public final class Arguments {
  public static final int MAX = 8;

  final long[] keys = new long[MAX];
  int count;

  public void add(long key) {
    if (count < MAX) {
      keys[count++] = key;
    }
  }
}
