package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Mode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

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
    BitSet abstractCalls = new BitSet();
    for (int i = inside.nextSetBit(0); i >= 0; i = inside.nextSetBit(i + 1)) {
      // Where a subroutine returns to is unknown, and no handler can catch what super(...) throws.
      boolean subroutine = code.opcode(i) == Opcodes.JSR || code.opcode(i) == Opcodes.RET;
      if (code.isReturn(i) || subroutine || code.isSuperCall(i) || callsInScope(i)) {
        inside.clear(i);
        abstractCalls.set(i, callsAbstractMethod(i));
      }
    }
    dropTrivialStretches(inside);
    if (inside.isEmpty() && abstractCalls.isEmpty()) {
      return;
    }
    BitSet outside = code.allBut(inside);
    edits.onCrossing(outside, true, inside, enter.call(id));
    BitSet maybeInside = (BitSet) inside.clone();
    maybeInside.or(abstractCalls);
    edits.onCrossing(maybeInside, false, outside, Hook.EXIT.call(id));
    for (int i = abstractCalls.nextSetBit(0); i >= 0; i = abstractCalls.nextSetBit(i + 1)) {
      edits.before(i, enter.call(probeForCall((MethodInsnNode) code.at(i), id)));
      if (inside.get(i + 1)) {
        // Entering twice would restart the clock of a sampled visit.
        edits.after(i, Hook.EXIT.call(id));
      }
    }
    edits.onThrow(Hook.EXIT.call(id));
    for (Loop loop : Loop.longLivedIn(code)) {
      // A thread that came in before the probe was armed would otherwise never be seen.
      if (inside.get(loop.head()) && (line == 0 || (loop.isOneLine() && loop.runsUntilStopped()))) {
        edits.before(loop.head(), enter.call(id));
      }
    }
  }

  /**
   * A type in scope may be implemented out of scope, as by a proxy, and only the receiver tells. This pushes the id to enter,
   * and meanwhile keeps the arguments that lie on the receiver in spare locals.
   */
  private AbstractInsnNode[] probeForCall(MethodInsnNode call, int id) {
    int result = code.firstSpareLocal;
    Deque<AbstractInsnNode> steps = new ArrayDeque<>(List.of(new InsnNode(Opcodes.DUP), new LdcInsnNode(call.name), Hook.push(id),
        new MethodInsnNode(Opcodes.INVOKESTATIC, Hook.OWNER, "probeForCall", "(Ljava/lang/Object;Ljava/lang/String;I)I"),
        new VarInsnNode(Opcodes.ISTORE, result)));
    int local = result + 1;
    for (Type argument : Type.getArgumentTypes(call.desc)) {
      steps.addFirst(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), local));
      steps.addLast(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), local));
      local += argument.getSize();
    }
    steps.addLast(new VarInsnNode(Opcodes.ILOAD, result));
    code.method.maxLocals = Math.max(code.method.maxLocals, local);
    return steps.toArray(new AbstractInsnNode[0]);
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

  private boolean callsAbstractMethod(int index) {
    return code.at(index) instanceof MethodInsnNode call && call.getOpcode() != Opcodes.INVOKESTATIC
        && hierarchy.isAbstractInScope(call);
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
        if (code.at(i) instanceof MethodInsnNode && (!callsInScope(i) || callsAbstractMethod(i))) {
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
