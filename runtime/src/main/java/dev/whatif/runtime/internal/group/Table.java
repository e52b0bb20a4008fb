package dev.whatif.runtime.internal.group;

import org.agrona.concurrent.AtomicBuffer;

/** A small map in shared memory from names to numbers other than 0. It only grows, and knows names by their hashes. */
final class Table {
  private static final int ENTRY = 2 * Long.BYTES;

  private final AtomicBuffer entries;

  Table(AtomicBuffer entries) {
    this.entries = entries;
  }

  /** FNV-1a, mixed so that sums of hashes collide no more than hashes do. Never 0. */
  static long hash(String text) {
    long hash = 0xCBF29CE484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
    }
    return (hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L | 1;
  }

  /** Returns false if the table is full. */
  boolean put(String name, long value) {
    long key = hash(name);
    for (int at = 0; at < entries.capacity(); at += ENTRY) {
      if (entries.compareAndSetLong(at, 0, key) || entries.getLongVolatile(at) == key) {
        entries.putLongVolatile(at + Long.BYTES, value);
        return true;
      }
    }
    return false;
  }

  /** 0 for a name that is not there. */
  long get(String name) {
    long key = hash(name);
    for (int at = 0; at < entries.capacity(); at += ENTRY) {
      if (entries.getLongVolatile(at) == key) {
        return entries.getLongVolatile(at + Long.BYTES);
      }
    }
    return 0;
  }
}
