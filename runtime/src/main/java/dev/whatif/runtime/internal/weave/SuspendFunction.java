package dev.whatif.runtime.internal.weave;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The shape of a Kotlin {@code suspend} function or lambda. One that goes on after a suspension is a state machine: it is
 * entered again, and switches on its state's {@code label}, which is 0 for a new call. Any other passes its caller's
 * continuation on, or never suspends.
 */
final class SuspendFunction {
  private static final String PACKAGE = "kotlin/coroutines/";
  private static final String CONTINUATION = "kotlin/coroutines/Continuation";

  private final Code code;
  private final String continuationType;
  /** The instruction that switches on the label, or -1. */
  private final int dispatch;

  private SuspendFunction(Code code, String continuationType, int dispatch) {
    this.code = code;
    this.continuationType = continuationType;
    this.dispatch = dispatch;
  }

  /** Null for any other method. Kotlin's library may be shaded. */
  static @Nullable SuspendFunction of(ClassNode owner, Code code) {
    if (!code.method.desc.endsWith(")Ljava/lang/Object;")) {
      return null;
    }
    Type[] parameters = Type.getArgumentTypes(code.method.desc);
    String last = parameters.length == 0 ? "" : parameters[parameters.length - 1].getInternalName();
    if (last.endsWith(CONTINUATION)) {
      return new SuspendFunction(code, last, findDispatch(code, stateClassOf(code)));
    }
    String parent = String.valueOf(owner.superName);
    boolean lambda = code.method.name.equals("invokeSuspend") && parent.contains(PACKAGE) && parent.endsWith("SuspendLambda");
    int dispatch = lambda ? findDispatch(code, owner.name) : -1;
    return dispatch < 0 ? null
        : new SuspendFunction(code, parent.substring(0, parent.indexOf(PACKAGE)).concat(CONTINUATION), dispatch);
  }

  /** A state machine begins by asking whether the continuation is its own state. */
  private static @Nullable String stateClassOf(Code code) {
    for (int i = 1; i < code.size; i++) {
      if (code.opcode(i) == Opcodes.INSTANCEOF && code.at(i - 1) instanceof VarInsnNode load && load.var == lastSlot(code)) {
        return ((TypeInsnNode) code.at(i)).desc;
      }
    }
    return null;
  }

  private static int findDispatch(Code code, @Nullable String stateClass) {
    for (int i = 2; stateClass != null && i < code.size; i++) {
      if ((code.opcode(i) == Opcodes.TABLESWITCH || code.opcode(i) == Opcodes.LOOKUPSWITCH)
          && code.at(i - 1) instanceof FieldInsnNode field && field.name.equals("label") && field.owner.equals(stateClass)
          && code.opcode(i - 2) == Opcodes.ALOAD) {
        return i;
      }
    }
    return -1;
  }

  private static int lastSlot(Code code) {
    return (Type.getArgumentsAndReturnSizes(code.method.desc) >> 2) - ((code.method.access & Opcodes.ACC_STATIC) != 0 ? 2 : 1);
  }

  boolean isStateMachine() {
    return dispatch >= 0;
  }

  /** The instruction that runs once for each call. */
  int start() {
    return isStateMachine() ? code.jumps(dispatch)[0] : 0;
  }

  void atStart(Edits edits, Hook.Call call) {
    if (isStateMachine()) {
      edits.before(start(), call);
    } else {
      edits.first(call);
    }
  }

  /** The instructions at which a call goes on after a suspension. */
  BitSet resumptions() {
    BitSet resumptions = new BitSet();
    for (int i = 1; isStateMachine() && i < code.jumps(dispatch).length; i++) {
      resumptions.set(code.jumps(dispatch)[i]);
    }
    return resumptions;
  }

  /** Whether this return only passes on that a callee has suspended, which the state machine finds out by comparing. */
  boolean suspendsAt(int index) {
    return isStateMachine() && index > 1 && code.opcode(index - 1) == Opcodes.ALOAD && code.opcode(index - 2) == Opcodes.IF_ACMPNE
        && code.at(index - 3) instanceof VarInsnNode compared && compared.var == ((VarInsnNode) code.at(index - 1)).var;
  }

  /** The code that only dispatches, suspends and resumes. Without it, a call that suspends is like any other. */
  BitSet machinery() {
    BitSet machinery = new BitSet();
    machinery.set(0, dispatch + 1);
    for (int i = 0; i < code.size; i++) {
      if (code.isReturn(i) && suspendsAt(i) && code.jumps(i - 2)[0] > i) {
        machinery.set(i - 1, code.jumps(i - 2)[0]);
      }
    }
    return machinery;
  }

  /** The instruction that gets this call's result whether or not it suspends, or -1 if it cannot suspend. */
  int afterSuspension(int call) {
    int exit = call + 5;
    return exit < code.size && code.isReturn(exit) && suspendsAt(exit) ? code.jumps(exit - 2)[0] : -1;
  }

  /** The local that holds a state machine's state from its {@link #start} on. It stands for one call on whichever thread. */
  int stateSlot() {
    return ((VarInsnNode) code.at(dispatch - 2)).var;
  }

  /** Code for the {@link #start} that pushes the continuation to which the call's result goes. */
  List<AbstractInsnNode> loadCaller() {
    if (!isStateMachine()) {
      return List.of(new VarInsnNode(Opcodes.ALOAD, lastSlot(code)));
    }
    return List.of(code.at(dispatch - 2), new MethodInsnNode(Opcodes.INVOKEVIRTUAL,
        ((FieldInsnNode) code.at(dispatch - 1)).owner, "getCompletion", String.join("", "()L", continuationType, ";")));
  }
}
