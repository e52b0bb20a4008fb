package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Mode;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** Adds the hooks that tell when a thread is in a target: in its own code, or in code out of scope that it calls. */
final class ProbeHooks {
  private final Edits edits;
  private final Code code;
  private final Hierarchy hierarchy;

  ProbeHooks(Edits edits, Hierarchy hierarchy) {
    this.edits = edits;
    this.code = edits.code;
    this.hierarchy = hierarchy;
  }

  /** Probes a line, or the whole method for line 0. */
  void probe(int line, int id) {
    probe(line, id, Hook.ENTER);
  }

  void probe(int line, int id, Hook enter) {
    BitSet inside = code.instructionsOf(line);
    for (int i = inside.nextSetBit(0); i >= 0; i = inside.nextSetBit(i + 1)) {
      // Where a subroutine returns to is unknown, and no handler can catch what super(...) throws.
      boolean subroutine = code.opcode(i) == Opcodes.JSR || code.opcode(i) == Opcodes.RET;
      if (code.isReturn(i) || subroutine || code.isSuperCall(i) || callsInScope(i)) {
        inside.clear(i);
      }
    }
    dropTrivialStretches(inside);
    if (inside.isEmpty()) {
      return;
    }
    BitSet outside = code.allBut(inside);
    edits.onCrossing(outside, true, inside, enter.call(id));
    edits.onCrossing(inside, false, outside, Hook.EXIT.call(id));
    edits.onThrow(Hook.EXIT.call(id));
    for (Loop loop : Loop.longLivedIn(code)) {
      // A thread that came in before the probe was armed would otherwise never be seen.
      if (inside.get(loop.head()) && (line == 0 || (loop.isOneLine() && loop.runsUntilStopped()))) {
        edits.before(loop.head(), enter.call(id));
      }
    }
  }

  /** Timing the loading of a call's arguments would cost more than it measures. */
  private void dropTrivialStretches(BitSet inside) {
    for (int start = inside.nextSetBit(0); start >= 0; ) {
      int end = inside.nextClearBit(start);
      int i = start;
      while (i < end && (code.isTrivial(i) || code.opcode(i) == Opcodes.GOTO)) {
        i++;
      }
      if (i == end) {
        inside.clear(start, end);
      }
      start = inside.nextSetBit(end);
    }
  }

  private boolean callsInScope(int index) {
    return code.at(index) instanceof MethodInsnNode call && hierarchy.isInScope(call);
  }

  /** Marks the method as one that the probe's target reaches through code out of scope. */
  void callback(int id) {
    edits.around(Hook.SUSPEND.call(id), Hook.RESUME.call(id), Hook.RESUME.call(id));
  }

  /**
   * The lines that can take much time themselves, in long-lived loops or in the whole method; line 0 in method mode, or with no
   * line numbers.
   */
  BitSet permanentLines(Mode mode, boolean wholeMethod) {
    BitSet lines = new BitSet();
    for (Loop outer : wholeMethod ? List.of(new Loop(code, 0, code.size - 1)) : Loop.longLivedIn(code)) {
      if (mode == Mode.METHOD) {
        lines.set(0);
        return lines;
      }
      for (int i = outer.head(); i <= outer.last(); i++) {
        if (code.at(i) instanceof MethodInsnNode && !callsInScope(i)) {
          lines.set(code.line(i));
        }
      }
      int callFreeUntil = -1;
      for (Loop inner : Loop.allIn(code)) {
        if (outer.contains(inner.head()) && inner.head() > callFreeUntil) {
          if (inner.isOneLine()) {
            lines.set(code.line(inner.head()));
          }
          callFreeUntil = inner.hasCalls() ? callFreeUntil : inner.last();
        }
      }
    }
    return lines;
  }
}
