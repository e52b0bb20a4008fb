package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.program.SourceMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method's control flow, with its instructions numbered from 0. Labels, frames and line numbers are not counted. */
final class Code {
  private static final int[] NO_JUMPS = {};

  /** The instructions from {@code start} to before {@code end}, whose exceptions go to {@code handler}. */
  record Range(int start, int end, int handler, boolean catchesAll) {
    boolean covers(int index) {
      return index >= start && index < end;
    }
  }

  final MethodNode method;
  final SourceMap sources;
  final int size;
  /** The method itself uses no local from this one on. */
  final int firstSpareLocal;
  final List<Range> ranges = new ArrayList<>();
  private final List<AbstractInsnNode> instructions = new ArrayList<>();
  private final Map<LabelNode, Integer> indexes = new HashMap<>();
  private final int[] lines;
  private final int[][] jumps;
  private final BitSet lineStarts = new BitSet();
  private final BitSet joins = new BitSet();
  private final BitSet loopHeads = new BitSet();
  private final BitSet beforeSuper = new BitSet();
  private final BitSet superCalls = new BitSet();

  /** For a look at the control flow, where it does not matter where lines are written. */
  Code(MethodNode method) {
    this(method, SourceMap.of("", null));
  }

  /** Takes a method whose frames are expanded. */
  Code(MethodNode method, SourceMap sources) {
    this.method = method;
    this.sources = sources;
    firstSpareLocal = method.maxLocals;
    lines = new int[method.instructions.size()];
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode label) {
        indexes.put(label, instructions.size());
      } else if (node instanceof LineNumberNode number && sources.chargedLine(number.line) > 0) {
        line = sources.chargedLine(number.line);
        lineStarts.set(instructions.size());
      } else if (node.getOpcode() >= 0) {
        lines[instructions.size()] = line;
        instructions.add(node);
      }
    }
    size = instructions.size();
    jumps = new int[size][];
    for (int i = 0; i < size; i++) {
      jumps[i] = findJumps(i);
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      ranges.add(new Range(indexOf(block.start), indexOf(block.end), indexOf(block.handler), block.type == null));
      joins.set(indexOf(block.handler));
    }
    if (isConstructor()) {
      findSuperCalls();
    }
  }

  private int[] findJumps(int from) {
    List<LabelNode> labels = new ArrayList<>(0);
    if (at(from) instanceof JumpInsnNode jump) {
      labels.add(jump.label);
    } else if (at(from) instanceof TableSwitchInsnNode table) {
      labels.addAll(table.labels);
      labels.add(table.dflt);
    } else if (at(from) instanceof LookupSwitchInsnNode lookup) {
      labels.addAll(lookup.labels);
      labels.add(lookup.dflt);
    }
    int[] targets = labels.isEmpty() ? NO_JUMPS : new int[labels.size()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = indexOf(labels.get(i));
      joins.set(targets[i]);
      if (targets[i] <= from) {
        loopHeads.set(targets[i]);
      }
    }
    return targets;
  }

  /** The call of super(...) or this(...) is the first constructor call that no {@code new} is waiting for. */
  private void findSuperCalls() {
    boolean uninitialized = true;
    int waiting = 0;
    for (int i = 0; i < size; i++) {
      FrameNode frame = frame(i);
      if (frame != null) {
        uninitialized = frame.local.contains(Opcodes.UNINITIALIZED_THIS);
        waiting = unfinishedObjects(frame);
      }
      beforeSuper.set(i, uninitialized);
      if (opcode(i) == Opcodes.NEW) {
        waiting++;
      } else if (uninitialized && at(i) instanceof MethodInsnNode call && call.name.equals("<init>") && waiting-- == 0) {
        superCalls.set(i);
        uninitialized = false;
      }
    }
  }

  private static int unfinishedObjects(FrameNode frame) {
    Set<Object> objects = new HashSet<>();
    for (List<Object> types : List.of(frame.local, frame.stack)) {
      for (Object type : types) {
        if (type instanceof LabelNode) {
          objects.add(type);
        }
      }
    }
    return objects.size();
  }

  AbstractInsnNode at(int index) {
    return instructions.get(index);
  }

  int opcode(int index) {
    return at(index).getOpcode();
  }

  int indexOf(LabelNode label) {
    return Objects.requireNonNull(indexes.get(label));
  }

  /** The stack map frame of an instruction. Valid until edits are applied. */
  @Nullable FrameNode frame(int index) {
    for (AbstractInsnNode node = at(index).getPrevious(); node != null && node.getOpcode() < 0; node = node.getPrevious()) {
      if (node instanceof FrameNode frame) {
        return frame;
      }
    }
    return null;
  }

  /** The line that the instruction's time is charged to; 0 if the method has no line numbers. */
  int line(int index) {
    return lines[index];
  }

  boolean startsLine(int index) {
    return lineStarts.get(index);
  }

  /** The lines that have code. */
  BitSet lines() {
    BitSet all = new BitSet();
    for (int i = 0; i < size; i++) {
      all.set(lines[i]);
    }
    all.clear(0);
    return all;
  }

  /** The instructions of a line, or all of them for line 0. */
  BitSet instructionsOf(int line) {
    BitSet found = new BitSet(size);
    for (int i = 0; i < size; i++) {
      found.set(i, line == 0 || lines[i] == line);
    }
    return found;
  }

  BitSet allBut(BitSet instructions) {
    BitSet others = (BitSet) instructions.clone();
    others.flip(0, size);
    return others;
  }

  int[] jumps(int index) {
    return jumps[index];
  }

  /** Changes the label behind one of an instruction's {@link #jumps}. */
  void setJump(int index, int choice, LabelNode label) {
    boolean last = choice == jumps[index].length - 1;
    if (at(index) instanceof JumpInsnNode jump) {
      jump.label = label;
    } else if (at(index) instanceof TableSwitchInsnNode table) {
      if (last) {
        table.dflt = label;
      } else {
        table.labels.set(choice, label);
      }
    } else if (at(index) instanceof LookupSwitchInsnNode lookup) {
      if (last) {
        lookup.dflt = label;
      } else {
        lookup.labels.set(choice, label);
      }
    }
  }

  boolean fallsThrough(int index) {
    return switch (opcode(index)) {
      case Opcodes.GOTO, Opcodes.RET, Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH, Opcodes.ATHROW -> false;
      default -> !isReturn(index) && index + 1 < size;
    };
  }

  /** Whether a jump or an exception leads here. */
  boolean isJoin(int index) {
    return joins.get(index);
  }

  boolean isLoopHead(int index) {
    return loopHeads.get(index);
  }

  boolean isReturn(int index) {
    return opcode(index) >= Opcodes.IRETURN && opcode(index) <= Opcodes.RETURN;
  }

  boolean isCall(int index) {
    return opcode(index) >= Opcodes.INVOKEVIRTUAL && opcode(index) <= Opcodes.INVOKEDYNAMIC;
  }

  /** Whether the instruction only moves a value between constants, locals and the stack. */
  boolean isTrivial(int index) {
    int opcode = opcode(index);
    return opcode <= Opcodes.ALOAD
        || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
        || (opcode >= Opcodes.POP && opcode <= Opcodes.SWAP);
  }

  boolean isConstructor() {
    return method.name.equals("<init>");
  }

  /** Whether {@code this} is still uninitialized. */
  boolean isBeforeSuper(int index) {
    return beforeSuper.get(index);
  }

  /** Whether this is a constructor's super(...) or this(...). */
  boolean isSuperCall(int index) {
    return superCalls.get(index);
  }

  /** The instructions that control can reach without going past one of the barriers. */
  BitSet reachableUpTo(BitSet barriers) {
    BitSet reached = new BitSet(size);
    BitSet open = new BitSet(size);
    open.set(0);
    for (int i = 0; i >= 0; i = open.nextSetBit(0)) {
      open.clear(i);
      if (!reached.get(i) && !barriers.get(i)) {
        if (fallsThrough(i)) {
          open.set(i + 1);
        }
        for (int target : jumps[i]) {
          open.set(target);
        }
        for (Range range : ranges) {
          if (range.covers(i)) {
            open.set(range.handler());
          }
        }
      }
      reached.set(i);
    }
    return reached;
  }
}
