package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Adds the hooks that show how threads wait for each other. */
final class WaitHooks {
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";

  private final ClassNode owner;
  private final boolean inScope;
  private final Hierarchy hierarchy;

  WaitHooks(ClassNode owner, boolean inScope, Hierarchy hierarchy) {
    this.owner = owner;
    this.inScope = inScope;
    this.hierarchy = hierarchy;
  }

  /** Whether a call of a method of this name may need a hook in any class. */
  static boolean mayWait(String method) {
    return switch (method) {
      case "sleep", "wait", "notify", "notifyAll", "onSpinWait", "yield", "park", "unpark", "runWith", "sync" -> true;
      default -> false;
    };
  }

  static boolean isAtomic(String className) {
    return className.startsWith("java/util/concurrent/atomic/Atomic") || className.equals("java/lang/invoke/VarHandle");
  }

  static boolean isAtomicWrite(String className, String method) {
    // A VarHandle's plain set publishes nothing, and is how libraries write numbers into byte arrays.
    boolean plain = method.equals("setPlain") || (method.equals("set") && className.endsWith("Handle"));
    boolean set = method.startsWith("set") && !plain;
    return isAtomic(className) && (set || method.equals("lazySet") || method.startsWith("compareAnd")
        || method.startsWith("weakCompareAnd") || method.startsWith("getAnd") || method.endsWith("AndGet"));
  }

  void addTo(Edits edits) {
    Code code = edits.code;
    Hook.Call first = JdkRules.first(owner.name, code.method.name, code.method.desc);
    if (first != null && (first.hook() == Hook.SYNC || first.hook() == Hook.SIGNAL)) {
      edits.first(first);
    } else if (first != null && JdkRules.endsAtOnce(code.method.name)) {
      edits.first(first);
      edits.before(0, Hook.AFTER_WAIT.call());
    } else if (first != null) {
      edits.around(first, Hook.AFTER_WAIT.call(), Hook.AFTER_WAIT.call());
    }
    if (JdkRules.isThread(owner.name)) {
      addToThread(edits);
      return;
    }
    if ((code.method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
      edits.first(Hook.SYNCHRONIZED_ENTERED.call());
      edits.onReturn(Hook.SYNC.call());
    }
    if (inScope) {
      for (Loop loop : Loop.allIn(code)) {
        if (loop.isBareSpin()) {
          edits.before(loop.head(), Hook.SYNC.call());
        }
      }
    }
    // No other thread sees an object's fields while it is being constructed.
    boolean publishes = inScope && !code.method.name.equals("<init>");
    for (int i = 0; i < code.size; i++) {
      if (code.opcode(i) == Opcodes.MONITORENTER) {
        edits.before(i, Hook.SYNC.call());
        edits.after(i, Hook.MONITOR_ENTERED.call());
      } else if (code.opcode(i) == Opcodes.MONITOREXIT) {
        addBeforeRelease(edits, i);
      } else if (code.at(i) instanceof MethodInsnNode call) {
        addToCall(edits, i, call);
      } else if (publishes && code.at(i) instanceof FieldInsnNode field && isVolatileWrite(field)) {
        edits.before(i, Hook.SYNC.call());
      }
    }
  }

  private void addToThread(Edits edits) {
    Code code = edits.code;
    for (int i = 0; i < code.size; i++) {
      if (code.at(i) instanceof MethodInsnNode call) {
        if (code.method.name.equals("join") && call.name.equals("wait")) {
          addToCall(edits, i, call);
        } else if (owner.name.equals(JdkRules.VIRTUAL_THREAD) && call.name.equals("runWith")) {
          edits.before(i, Hook.SYNC.call());
          edits.after(i, Hook.SYNC.call());
        }
      }
    }
  }

  /** Kotlin ends the handler's range a little before the release. The release in the handler itself gets no hook. */
  private static void addBeforeRelease(Edits edits, int release) {
    Code code = edits.code;
    int index = release;
    while (!edits.monitors().allowsCallAt(index)) {
      if (index == 0 || code.isJoin(index) || !code.isTrivial(index - 1)) {
        return;
      }
      index--;
    }
    edits.before(index, Hook.SYNC.call());
  }

  private void addToCall(Edits edits, int index, MethodInsnNode call) {
    boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    boolean bare = call.desc.equals("()V");
    boolean timed = call.desc.equals("(J)V") || call.desc.equals("(JI)V");
    switch (call.name) {
      case "sleep" -> {
        if (isStatic && timed && hierarchy.inheritsFromThread(call)) {
          edits.redirect(call, "sleep", call.desc);
        }
      }
      case "wait" -> {
        if (!isStatic && (bare || timed)) {
          edits.redirect(call, "waitOn", "(Ljava/lang/Object;".concat(call.desc.substring(1)));
        }
      }
      case "sync" -> {
        if (bare && call.owner.equals("java/io/FileDescriptor")) {
          edits.redirect(call, "syncFile", "(Ljava/io/FileDescriptor;)V");
        }
      }
      case "notify", "notifyAll" -> {
        if (!isStatic && bare) {
          edits.before(index, Hook.SIGNAL.call(new InsnNode(Opcodes.DUP)));
        }
      }
      case "onSpinWait", "yield" -> {
        if (isStatic && bare && hierarchy.inheritsFromThread(call)) {
          edits.before(index, Hook.SYNC.call());
        }
      }
      case "park", "unpark" -> {
        if (call.owner.equals(UNSAFE) && owner.name.startsWith(JdkRules.CONCURRENT)
            && !owner.name.equals(JdkRules.LOCK_SUPPORT)) {
          addToUnsafe(edits, index, call);
        }
      }
      default -> {
        if (inScope && isAtomicWrite(call.owner, call.name)) {
          edits.before(index, Hook.SYNC.call());
        } else if (call.name.equals("accept") && JdkRules.runsSelectAction(owner.name, edits.code.method.name)) {
          edits.before(index, Hook.AFTER_WAIT.call());
          edits.after(index, JdkRules.beforeIoOnThis(WhatifHooks.SELECT));
        }
      }
    }
  }

  /** {@code Unsafe.park} never throws, so it needs no handler. */
  private static void addToUnsafe(Edits edits, int index, MethodInsnNode call) {
    if (call.name.equals("unpark")) {
      edits.before(index, Hook.SIGNAL.call(new InsnNode(Opcodes.DUP)));
      return;
    }
    // Copies the boolean and the long on top of the stack.
    edits.before(index, Hook.BEFORE_UNSAFE_PARK.call(new InsnNode(Opcodes.DUP2_X1), new InsnNode(Opcodes.POP2),
        new InsnNode(Opcodes.DUP_X2), new InsnNode(Opcodes.DUP_X2), new InsnNode(Opcodes.POP), new InsnNode(Opcodes.DUP2_X1)));
    edits.after(index, Hook.AFTER_WAIT.call());
  }

  private boolean isVolatileWrite(FieldInsnNode access) {
    if ((access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC) && access.owner.equals(owner.name)) {
      for (FieldNode field : owner.fields) {
        if (field.name.equals(access.name)) {
          return (field.access & Opcodes.ACC_VOLATILE) != 0;
        }
      }
    }
    return false;
  }
}
