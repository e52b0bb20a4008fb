package dev.whatif.runtime.internal.weave;

import java.util.Arrays;
import java.util.BitSet;
import org.objectweb.asm.Opcodes;

/**
 * Where a method can take a new call and still be compiled. HotSpot gives up on a method if an exception could leave it with
 * a monitor held, or reach a handler with two different numbers of monitors held.
 */
final class Monitors {
  private static final int UNREACHED = -1;

  private final Code code;
  private final int[] held;

  Monitors(Code code) {
    this.code = code;
    held = new int[code.size];
    Arrays.fill(held, UNREACHED);
    BitSet open = new BitSet();
    reach(0, 0, open);
    for (int i = 0; i >= 0; i = open.nextSetBit(0)) {
      open.clear(i);
      int after = held[i];
      if (code.opcode(i) == Opcodes.MONITORENTER) {
        after++;
      } else if (code.opcode(i) == Opcodes.MONITOREXIT) {
        after = Math.max(0, after - 1);
      }
      if (code.fallsThrough(i)) {
        reach(i + 1, after, open);
      }
      for (int target : code.jumps(i)) {
        reach(target, after, open);
      }
      for (Code.Range range : code.ranges) {
        if (range.start() == i) {
          reach(range.handler(), held[i], open);
        }
      }
    }
  }

  private void reach(int index, int monitors, BitSet open) {
    if (held[index] == UNREACHED) {
      held[index] = monitors;
      open.set(index);
    }
  }

  boolean noneHeldAt(int index) {
    return held[index] == 0;
  }

  /** Whether a call may go before this instruction, under the same handlers. */
  boolean allowsCallAt(int index) {
    for (Code.Range range : code.ranges) {
      if (range.covers(index)) {
        // C1 refuses a handler whose own code could throw into it.
        boolean ownHandler = range.covers(range.handler()) && index >= range.handler();
        if (ownHandler || held[range.handler()] != held[index]) {
          return false;
        }
        if (range.catchesAll()) {
          return true;
        }
      }
    }
    return held[index] <= 0;
  }
}
