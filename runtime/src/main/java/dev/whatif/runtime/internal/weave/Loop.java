package dev.whatif.runtime.internal.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The instructions from a loop's head to the last jump back to it. */
record Loop(Code code, int head, int last) {
  private static final int MAX_SPIN_INSTRUCTIONS = 24;

  /** Outer loops come before the loops in them. */
  static List<Loop> allIn(Code code) {
    int[] lasts = new int[code.size];
    for (int i = 0; i < code.size; i++) {
      for (int target : code.jumps(i)) {
        if (target <= i) {
          lasts[target] = i;
        }
      }
    }
    List<Loop> loops = new ArrayList<>();
    for (int i = 0; i < code.size; i++) {
      if (code.isLoopHead(i)) {
        loops.add(new Loop(code, i, lasts[i]));
      }
    }
    return loops;
  }

  /** The outermost loops that a thread may stay in for its whole life, where retransformation cannot reach it. */
  static List<Loop> longLivedIn(Code code) {
    String name = code.method.name;
    boolean threadBody = name.equals("main") || name.equals("run") || name.equals("call") || name.contains("lambda$");
    List<Loop> loops = new ArrayList<>();
    int end = -1;
    for (Loop loop : allIn(code)) {
      if (loop.head > end && loop.hasCalls() && (threadBody || (code.method.desc.endsWith(")V") && loop.runsUntilStopped()))) {
        loops.add(loop);
      }
      end = Math.max(end, loop.last);
    }
    return loops;
  }

  /** The names and descriptors of the class's own methods that its endless loops call. */
  static List<String> ownMethodsCalledEndlessly(ClassNode type) {
    List<String> called = new ArrayList<>();
    for (MethodNode method : type.methods) {
      if (method.instructions.size() == 0 || !method.desc.endsWith(")V")) {
        continue;
      }
      for (Loop loop : longLivedIn(new Code(method))) {
        if (!loop.runsUntilStopped()) {
          continue;
        }
        for (int i = loop.head; i <= loop.last; i++) {
          if (loop.code.at(i) instanceof MethodInsnNode call && call.owner.equals(type.name)) {
            called.add(call.name.concat(call.desc));
          }
        }
      }
    }
    return called;
  }

  boolean contains(int index) {
    return index >= head && index <= last;
  }

  boolean hasCalls() {
    for (int i = head; i <= last; i++) {
      if (code.isCall(i)) {
        return true;
      }
    }
    return false;
  }

  boolean isOneLine() {
    for (int i = head; i <= last; i++) {
      if (code.line(i) != code.line(head)) {
        return false;
      }
    }
    return true;
  }

  /** {@code while (true)}, {@code while (running)} or {@code while (!Thread.interrupted())}. */
  boolean runsUntilStopped() {
    int test = head;
    boolean flag = true;
    for (; code.jumps(test).length == 0; test++) {
      flag &= readsFlag(test);
    }
    if (code.opcode(test) == Opcodes.GOTO || contains(code.jumps(test)[0])) {
      return code.opcode(last) == Opcodes.GOTO;
    }
    boolean testsBoolean = test > head
        && ((code.at(test - 1) instanceof FieldInsnNode field && field.desc.equals("Z"))
            || (code.at(test - 1) instanceof MethodInsnNode call && call.desc.equals("()Z")));
    return flag && testsBoolean;
  }

  private boolean readsFlag(int index) {
    if (code.at(index) instanceof MethodInsnNode call) {
      boolean iterates = call.name.startsWith("has") || call.name.equals("next") || call.name.equals("isEmpty");
      return call.desc.startsWith("()") && !iterates;
    }
    return code.opcode(index) == Opcodes.ALOAD || isSharedRead(index);
  }

  /** A small loop that only another thread can end: it reads fields or atomics, and computes nothing from turn to turn. */
  boolean isBareSpin() {
    if (last - head >= MAX_SPIN_INSTRUCTIONS) {
      return false;
    }
    boolean reads = false;
    BitSet loaded = new BitSet();
    BitSet computed = new BitSet();
    for (int i = head; i <= last; i++) {
      int opcode = code.opcode(i);
      if (isSharedRead(i)) {
        reads = true;
      } else if (code.at(i) instanceof IincInsnNode increment) {
        computed.set(increment.var);
      } else if (code.at(i) instanceof VarInsnNode local) {
        if (opcode <= Opcodes.ALOAD) {
          loaded.set(local.var);
        } else if (!storesSharedValue(i)) {
          computed.set(local.var);
        }
      } else if (!code.isTrivial(i) && !(opcode >= Opcodes.IADD && opcode <= Opcodes.GOTO) && code.jumps(i).length == 0
          && opcode != Opcodes.CHECKCAST) {
        return false;
      }
    }
    return reads && !loaded.intersects(computed);
  }

  /** A reference read from a field does not count, since that is how a list is walked. */
  private boolean storesSharedValue(int store) {
    int source = store - 1;
    while (source > head && (code.opcode(source) == Opcodes.DUP || code.opcode(source) == Opcodes.DUP2
        || code.opcode(source) == Opcodes.CHECKCAST)) {
      source--;
    }
    return source >= head && isSharedRead(source) && (code.opcode(store) != Opcodes.ASTORE || code.isCall(source));
  }

  private boolean isSharedRead(int index) {
    if (code.at(index) instanceof MethodInsnNode call) {
      return WaitHooks.isAtomicRead(call.owner, call.name);
    }
    return code.opcode(index) == Opcodes.GETFIELD || code.opcode(index) == Opcodes.GETSTATIC;
  }
}
