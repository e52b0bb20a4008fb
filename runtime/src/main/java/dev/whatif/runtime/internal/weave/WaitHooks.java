package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds the hooks that show how threads wait for each other. */
final class WaitHooks {
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";
  private static final int NO_ENTRY_POINT =
      Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNCHRONIZED;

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

  /** Whether a method of this name hands something over, if its class is a queue. The JDK's queues have rules of their own. */
  static boolean mayHandOver(String className, String method) {
    return switch (method) {
      case "offer", "poll", "relaxedOffer", "relaxedPoll", "drain", "drainTo", "fill" ->
          !className.startsWith("java/") && !className.startsWith("sun/");
      default -> false;
    };
  }

  private static boolean isAtomic(String className) {
    return className.startsWith("java/util/concurrent/atomic/Atomic") || className.equals("java/lang/invoke/VarHandle");
  }

  private static boolean isUnsafe(String className) {
    return className.equals(UNSAFE) || className.equals("sun/misc/Unsafe");
  }

  private static boolean isOrdered(String unsafeMethod) {
    return unsafeMethod.startsWith("putOrdered") || unsafeMethod.endsWith("Volatile") || unsafeMethod.endsWith("Release")
        || unsafeMethod.endsWith("Acquire") || unsafeMethod.endsWith("Opaque");
  }

  static boolean isAtomicRead(String className, String method) {
    return method.startsWith("get") && !method.startsWith("getAnd")
        && (isAtomic(className) || (isUnsafe(className) && isOrdered(method)));
  }

  static boolean isAtomicWrite(String className, String method) {
    boolean updates = method.startsWith("compareAnd") || method.startsWith("weakCompareAnd") || method.startsWith("getAnd");
    if (isUnsafe(className)) {
      return updates || (method.startsWith("put") && isOrdered(method));
    }
    // A VarHandle's plain set publishes nothing, and is how libraries write numbers into byte arrays.
    boolean plain = method.equals("setPlain") || (method.equals("set") && className.endsWith("Handle"));
    boolean set = method.startsWith("set") && !plain;
    return isAtomic(className) && (set || updates || method.equals("lazySet") || method.endsWith("AndGet"));
  }

  void addTo(Edits edits) {
    Code code = edits.code;
    Hook.Call first = JdkRules.first(owner.name, code.method.name, code.method.desc);
    if (first != null && !JdkRules.beginsWait(first)) {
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
    // A library's queue may publish from any helper, and its users spin rather than wait.
    if (mayHandOver(owner.name, code.method.name) && (code.method.access & NO_ENTRY_POINT) == 0 && hierarchy.isQueue(owner)) {
      edits.first(Hook.SYNC.call());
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
    if (!owner.name.startsWith("java/") && edits.hasCallsInCleanUp()) {
      edits.first(Hook.REQUIRE_STACK.call());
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
          addAroundWait(edits, index, Hook.BEFORE_TIMED_SLEEP.call(copyArguments(edits.code.method, call)));
        }
      }
      case "wait" -> {
        if (!isStatic && (bare || timed)) {
          addAroundWait(edits, index, Hook.BEFORE_OBJECT_WAIT.call(copyArguments(edits.code.method, call)));
        }
      }
      case "sync" -> {
        if (bare && call.owner.equals("java/io/FileDescriptor")) {
          addAroundWait(edits, index, JdkRules.beforeOutside());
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
        if (JdkRules.needsStackAtCall(call.owner, call.name) && !isReserved(edits.code.method)) {
          edits.before(index, Hook.REQUIRE_STACK.call());
        } else if (inScope && isAtomicWrite(call.owner, call.name)) {
          edits.before(index, Hook.SYNC.call());
        } else if (call.name.equals("accept") && JdkRules.runsSelectAction(owner.name, edits.code.method.name)) {
          edits.before(index, Hook.AFTER_WAIT.call());
          edits.after(index, JdkRules.beforeIoOnThis(WhatifHooks.SELECT));
        }
      }
    }
  }

  /** Such a method's callers have checked already, and a check inside it would use the reserve up. */
  private boolean isReserved(MethodNode method) {
    return JdkRules.needsStackAtCall(owner.name, method.name);
  }

  /** These waits are native methods on JDK 17, so their hooks go into their callers. */
  private void addAroundWait(Edits edits, int index, Hook.Call before) {
    edits.aroundCall(index, owner.name, before, Hook.AFTER_WAIT.call());
  }

  /**
   * Pushes the receiver, if there is one, the milliseconds and the nanoseconds once more. The receiver itself stays on the stack,
   * where the JVM traces it back to word a NullPointerException.
   */
  private static AbstractInsnNode[] copyArguments(MethodNode method, MethodInsnNode call) {
    int given = Type.getArgumentTypes(call.desc).length;
    int millis = method.maxLocals;
    int nanos = millis + 2;
    method.maxLocals += 3;
    List<AbstractInsnNode> code = new ArrayList<>();
    if (given == 2) {
      code.add(new VarInsnNode(Opcodes.ISTORE, nanos));
    }
    if (given >= 1) {
      code.add(new VarInsnNode(Opcodes.LSTORE, millis));
    }
    boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC;
    if (hasReceiver) {
      code.add(new InsnNode(Opcodes.DUP));
    }
    // Each argument is put back, below the receiver's copy.
    if (given >= 1) {
      code.add(new VarInsnNode(Opcodes.LLOAD, millis));
      if (hasReceiver) {
        code.addAll(List.of(new InsnNode(Opcodes.DUP2_X1), new InsnNode(Opcodes.POP2)));
      }
    }
    if (given == 2) {
      code.add(new VarInsnNode(Opcodes.ILOAD, nanos));
      if (hasReceiver) {
        code.add(new InsnNode(Opcodes.SWAP));
      }
    }
    code.add(given >= 1 ? new VarInsnNode(Opcodes.LLOAD, millis) : new InsnNode(Opcodes.LCONST_0));
    code.add(given == 2 ? new VarInsnNode(Opcodes.ILOAD, nanos) : new InsnNode(Opcodes.ICONST_0));
    return code.toArray(new AbstractInsnNode[0]);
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
    return (access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC) && hierarchy.isVolatile(access);
  }
}
