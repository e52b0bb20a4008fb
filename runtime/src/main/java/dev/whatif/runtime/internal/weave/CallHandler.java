package dev.whatif.runtime.internal.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Calls a hook when one instruction ends, also by throwing. The exception goes on to the handlers that it would have gone to.
 *
 * @param owner the internal name of the method's class
 */
record CallHandler(String owner, AbstractInsnNode call, Hook.Call hook) {
  /** Call it after all other edits, whose handlers it must know. */
  void addTo(MethodNode method, boolean hasFrames) {
    InsnList code = method.instructions;
    LabelNode handler = new LabelNode();
    LabelNode handlerEnd = new LabelNode();
    int index = code.indexOf(call);
    for (TryCatchBlockNode block : List.copyOf(method.tryCatchBlocks)) {
      if (code.indexOf(block.start) < index && index < code.indexOf(block.end)) {
        method.tryCatchBlocks.add(new TryCatchBlockNode(handler, handlerEnd, block.handler, block.type));
      }
    }
    code.add(handler);
    if (hasFrames) {
      Object[] locals = localsAtCall(method);
      code.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    }
    hook.appendTo(code);
    code.add(new InsnNode(Opcodes.ATHROW));
    code.add(handlerEnd);
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    code.insertBefore(call, start);
    InsnList after = new InsnList();
    after.add(end);
    // Ahead of the next line's label, since a survey charges the wait to the line that the hook is on.
    hook.appendTo(after);
    code.insert(call, after);
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
  }

  private Object[] localsAtCall(MethodNode method) {
    AnalyzerAdapter types = new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    Map<Label, LabelNode> labels = new HashMap<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode label) {
        labels.put(label.getLabel(), label);
      }
    }
    for (AbstractInsnNode node = method.instructions.getFirst(); !node.equals(call); node = node.getNext()) {
      if (node.getOpcode() == Opcodes.JSR || node.getOpcode() == Opcodes.RET) {
        return new Object[0];
      }
      node.accept(types);
    }
    // A class for Java 6 may have subroutines or lack its frames, and the JVM then verifies it without any.
    List<Object> slots = types.locals == null ? List.of() : types.locals;
    List<Object> locals = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); ) {
      Object type = slots.get(slot);
      LabelNode unfinished = type instanceof Label label ? labels.get(label) : null;
      locals.add(unfinished != null ? unfinished : type instanceof Label ? Opcodes.TOP : type);
      slot += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
    }
    return locals.toArray();
  }
}
