package dev.whatif.runtime.internal.weave;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Places a hook so that it runs once each time that a line does, however the compiler has split or copied the line. */
final class LinePoint {
  private final Edits edits;
  private final Code code;
  private final @Nullable SuspendFunction suspending;
  private final BitSet machinery;
  private final BitSet own = new BitSet();
  /** Where an execution begins: once for most lines, and once in each copy of a finally block or an inlined function. */
  private final BitSet starts = new BitSet();

  /** Takes the numbers that the class file has for one line of source. */
  LinePoint(Edits edits, BitSet lines, @Nullable SuspendFunction suspending) {
    this.edits = edits;
    this.suspending = suspending;
    code = edits.code;
    machinery = suspending == null ? new BitSet() : suspending.machinery();
    for (int line = lines.nextSetBit(0); line >= 0; line = lines.nextSetBit(line + 1)) {
      BitSet copy = code.instructionsOf(line);
      copy.andNot(machinery);
      own.or(copy);
      BitSet stops = suspending == null ? new BitSet() : suspending.resumptions();
      stops.or(copy);
      BitSet entries = code.reachableUpTo(stops);
      entries.and(copy);
      for (int i = entries.nextSetBit(0); i >= 0; i = entries.nextSetBit(i + 1)) {
        boolean first = code.startsLine(i) || (i > 0 && machinery.get(i - 1));
        starts.set(i, first && !(i > 0 && copy.get(i - 1) && code.fallsThrough(i - 1)));
      }
    }
  }

  void atStart(Hook.Call call) {
    onEntering(starts, call);
  }

  /** After the line's last call if each execution makes that call once, and otherwise at the line's start. */
  void atCompletion(Hook.Call call) {
    BitSet unclear = new BitSet();
    for (int start = starts.nextSetBit(0); start >= 0; start = starts.nextSetBit(start + 1)) {
      int last = lastCall(start);
      int resumed = last < 0 || suspending == null ? -1 : suspending.afterSuspension(last);
      if (last < 0 || !leadsStraight(start, Math.max(last, resumed))) {
        unclear.set(start);
        continue;
      }
      if (resumed >= 0) {
        edits.before(resumed, call);
        continue;
      }
      // Past the store of the result, so that the line's own probe has ended.
      while (own.get(last + 1) && code.isTrivial(last + 1) && !code.isJoin(last + 1)) {
        last++;
      }
      edits.after(last, call);
    }
    onEntering(unclear, call);
  }

  /** One copy of the line may follow another directly. */
  private void onEntering(BitSet entries, Hook.Call call) {
    for (int i = entries.nextSetBit(0); i >= 0; i = entries.nextSetBit(i + 1)) {
      BitSet entry = new BitSet();
      entry.set(i);
      edits.onCrossing(code.allBut(code.instructionsOf(code.line(i))), true, entry, call);
    }
  }

  private int lastCall(int start) {
    int last = -1;
    for (int i = start; i >= 0 && (i == start || !starts.get(i)); i = own.nextSetBit(i + 1)) {
      if (code.isCall(i)) {
        last = i;
      }
    }
    return last;
  }

  /** Whether control that passes {@code start} reaches {@code end} exactly once, and comes there no other way. */
  private boolean leadsStraight(int start, int end) {
    for (int i = machinery.nextClearBit(0); i < code.size; i = machinery.nextClearBit(i + 1)) {
      boolean within = i >= start && i < end;
      if (within && code.isReturn(i)) {
        return false;
      }
      for (int target : code.jumps(i)) {
        boolean landsWithin = target > start && target <= end;
        if (within ? !landsWithin || target <= i : landsWithin) {
          return false;
        }
      }
    }
    return true;
  }
}
