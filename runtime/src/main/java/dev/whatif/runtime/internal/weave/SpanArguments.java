package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.points.Arguments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Shows the hook of a BEGIN or an END its method's arguments, since one that both have tells which span ends. */
final class SpanArguments {
  private SpanArguments() {}

  /** The call, after code that shows the arguments which are intact in all instructions before {@code end}. */
  static Hook.Call before(Hook.Call call, Code code, int end) {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(code.method.desc)));
    if ((code.method.access & Opcodes.ACC_STATIC) == 0) {
      types.add(0, Type.getObjectType("java/lang/Object"));
    }
    List<AbstractInsnNode> instructions = new ArrayList<>();
    for (int i = 0, slot = 0; i < Math.min(types.size(), Arguments.MAX); slot += types.get(i++).getSize()) {
      Type type = types.get(i);
      Hook hook = hookFor(type);
      // A constructor's line may run before its object can be used.
      if (hook != null && !(i == 0 && code.isConstructor()) && isIntact(code, slot, type.getSize(), 0, end)) {
        instructions.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
        instructions.add(hook.instruction());
      }
    }
    instructions.addAll(call.arguments());
    return new Hook.Call(call.hook(), instructions);
  }

  /** The same for a line. A state machine is resumed with dummy arguments, but its state tells its calls apart. */
  static Hook.Call beforeLine(Hook.Call call, Code code, @Nullable SuspendFunction function) {
    if (function == null || !function.isStateMachine()) {
      return before(call, code, code.size);
    }
    List<AbstractInsnNode> instructions = new ArrayList<>();
    if (isIntact(code, function.stateSlot(), 1, function.start(), code.size)) {
      instructions.add(new VarInsnNode(Opcodes.ALOAD, function.stateSlot()));
      instructions.add(Hook.OBJECT_ARGUMENT.instruction());
    }
    instructions.addAll(call.arguments());
    return new Hook.Call(call.hook(), instructions);
  }

  private static @Nullable Hook hookFor(Type type) {
    return switch (type.getSort()) {
      case Type.INT -> Hook.INT_ARGUMENT;
      case Type.LONG -> Hook.LONG_ARGUMENT;
      case Type.OBJECT, Type.ARRAY -> Hook.OBJECT_ARGUMENT;
      default -> null;
    };
  }

  /** A compiler may use the slot for something else, or leave it out of the frames, once the argument is dead. */
  private static boolean isIntact(Code code, int slot, int size, int start, int end) {
    for (int i = start; i < end; i++) {
      int opcode = code.opcode(i);
      boolean wide = opcode == Opcodes.LSTORE || opcode == Opcodes.DSTORE;
      boolean overwrites = opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE && code.at(i) instanceof VarInsnNode store
          && store.var < slot + size && store.var + (wide ? 2 : 1) > slot;
      FrameNode frame = code.frame(i);
      if (overwrites || (code.at(i) instanceof IincInsnNode step && step.var == slot) || (frame != null && !holds(frame, slot))) {
        return false;
      }
    }
    return true;
  }

  private static boolean holds(FrameNode frame, int slot) {
    int next = 0;
    for (Object type : frame.local) {
      if (next == slot) {
        return !Opcodes.TOP.equals(type);
      }
      next += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
    }
    return false;
  }
}
