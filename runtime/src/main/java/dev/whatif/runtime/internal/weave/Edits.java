package dev.whatif.runtime.internal.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Collects the calls to add to a method, then adds them all. Each instruction becomes:
 *
 * <pre>
 *           opening calls          first in the method, or after super(...)
 *   start:  fall-through calls     exception ranges begin and end here
 *   ahead:  forward calls          forward jumps to a loop's head land here
 *   label:  calls for all paths
 *           the instruction
 * </pre>
 */
final class Edits {
  private static final Set<String> CATCH_OVERFLOWS =
      Set.of("java/lang/Throwable", "java/lang/Error", "java/lang/VirtualMachineError", "java/lang/StackOverflowError");

  private static final class Spot {
    final List<Hook.Call> opening = new ArrayList<>(0);
    final List<Hook.Call> fallThrough = new ArrayList<>(0);
    final List<Hook.Call> forward = new ArrayList<>(0);
    final List<Hook.Call> always = new ArrayList<>(0);
    final LabelNode start = new LabelNode();
  }

  final Code code;
  private final boolean hasFrames;
  private final Spot[] spots;
  private final List<Hook.Call> onThrow = new ArrayList<>();
  private final List<Hook.Call> onThrowBeforeSuper = new ArrayList<>();
  private final List<CallHandler> callHandlers = new ArrayList<>(0);
  private @Nullable Monitors monitors;
  private boolean changed;

  Edits(Code code, boolean hasFrames) {
    this.code = code;
    this.hasFrames = hasFrames;
    spots = new Spot[code.size + 1];
  }

  boolean changed() {
    return changed;
  }

  private Spot spot(int index) {
    changed = true;
    if (spots[index] == null) {
      spots[index] = new Spot();
    }
    return spots[index];
  }

  Monitors monitors() {
    if (monitors == null) {
      monitors = new Monitors(code);
    }
    return monitors;
  }

  void before(int index, Hook.Call call) {
    spot(index).always.add(call);
  }

  void after(int index, Hook.Call call) {
    spot(index + 1).fallThrough.add(call);
  }

  /** Once for each call of the method. A constructor starts after super(...), which no handler may cover. */
  void first(Hook.Call call) {
    if (!code.isConstructor()) {
      spot(0).opening.add(call);
      return;
    }
    for (int i = 0; i < code.size; i++) {
      if (code.isSuperCall(i)) {
        spot(i + 1).opening.add(call);
      }
    }
  }

  void onReturn(Hook.Call call) {
    for (int i = 0; i < code.size; i++) {
      if (code.isReturn(i)) {
        before(i, call);
      }
    }
  }

  void around(Hook.Call first, Hook.Call returning, Hook.Call throwing) {
    first(first);
    onReturn(returning);
    onThrow.add(throwing);
  }

  /** When an exception leaves the method, from anywhere in it. */
  void onThrow(Hook.Call call) {
    changed = true;
    onThrow.add(call);
    onThrowBeforeSuper.add(call);
  }

  /** Around one call, which stays as it is so that its exceptions do. {@code last} is made also when it throws. */
  void aroundCall(int index, String owner, Hook.Call first, Hook.Call last) {
    before(index, first);
    callHandlers.add(new CallHandler(owner, code.at(index), last));
  }

  /** Whether a call has been added where the method may be cleaning up after a stack overflow. */
  boolean hasCallsInCleanUp() {
    for (int i = 0; i < code.ranges.size(); i++) {
      String type = code.method.tryCatchBlocks.get(i).type;
      int handler = code.ranges.get(i).handler();
      if ((type == null || CATCH_OVERFLOWS.contains(type)) && !onlyRethrows(handler) && hasCallsFrom(handler)) {
        return true;
      }
    }
    return false;
  }

  /** As the handler of a synchronized block does, after releasing its monitor. */
  private boolean onlyRethrows(int handler) {
    int index = handler;
    while (code.isTrivial(index) || code.opcode(index) == Opcodes.MONITOREXIT) {
      index++;
    }
    return code.opcode(index) == Opcodes.ATHROW;
  }

  private boolean hasCallsFrom(int handler) {
    int reach = handler;
    for (int i = handler; i <= reach; i++) {
      Spot spot = spots[i];
      if (spot != null && !(spot.always.isEmpty() && spot.forward.isEmpty() && spot.fallThrough.isEmpty())) {
        return true;
      }
      reach = Math.max(reach, code.fallsThrough(i) ? i + 1 : i);
      for (int target : code.jumps(i)) {
        reach = Math.max(reach, target);
      }
    }
    return false;
  }

  /**
   * Wherever control passes from one set of instructions to another. Other paths to the same place make the call too,
   * except for a loop's way back to its head.
   */
  void onCrossing(BitSet from, boolean fromCaller, BitSet to, Hook.Call call) {
    BitSet forward = new BitSet();
    BitSet always = new BitSet();
    forward.set(0, fromCaller);
    for (int i = from.nextSetBit(0); i >= 0; i = from.nextSetBit(i + 1)) {
      if (code.fallsThrough(i)) {
        forward.set(i + 1);
      }
      for (int target : code.jumps(i)) {
        (target > i ? forward : always).set(target);
      }
    }
    for (Code.Range range : code.ranges) {
      if (range.covers(from.nextSetBit(range.start()))) {
        always.set(range.handler());
      }
    }
    for (int i = to.nextSetBit(0); i >= 0; i = to.nextSetBit(i + 1)) {
      if (always.get(i) || (forward.get(i) && !code.isLoopHead(i))) {
        before(i, call);
      } else if (forward.get(i)) {
        spot(i).forward.add(call);
      }
    }
  }

  /** Rewrites the method. */
  void apply() {
    MethodNode method = code.method;
    for (int i = 0; i < code.ranges.size(); i++) {
      // So that added calls have the handlers of the instruction that follows them.
      method.tryCatchBlocks.get(i).start = spot(code.ranges.get(i).start()).start;
      method.tryCatchBlocks.get(i).end = spot(code.ranges.get(i).end()).start;
    }
    InsnList handlers = new InsnList();
    catchAll(onThrow, false, handlers);
    if (hasFrames) {
      catchAll(onThrowBeforeSuper, true, handlers);
    }
    Map<Object, Object> movedLabels = new HashMap<>();
    for (int i = 0; i < code.size; i++) {
      if (spots[i] != null) {
        settle(i, spots[i]);
        insert(i, spots[i], movedLabels);
      }
    }
    method.instructions.add(spot(code.size).start);
    method.instructions.add(handlers);
    if (!movedLabels.isEmpty()) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof FrameNode frame) {
          replace(frame.local, movedLabels);
          replace(frame.stack, movedLabels);
        }
      }
    }
    for (CallHandler handler : callHandlers) {
      handler.addTo(method, hasFrames);
    }
    method.maxStack += Hook.STACK;
  }

  private static void replace(List<Object> types, Map<Object, Object> replacements) {
    for (int i = 0; i < types.size(); i++) {
      types.set(i, replacements.getOrDefault(types.get(i), types.get(i)));
    }
  }

  /** Code that holds a monitor is left out: its own handler releases the monitor and throws again. */
  private void catchAll(List<Hook.Call> calls, boolean beforeSuper, InsnList handlers) {
    if (calls.isEmpty()) {
      return;
    }
    BitSet covered = new BitSet();
    for (int i = 0; i < code.size; i++) {
      covered.set(i, code.isBeforeSuper(i) == beforeSuper && !code.isSuperCall(i) && monitors().noneHeldAt(i));
    }
    if (covered.isEmpty()) {
      return;
    }
    LabelNode handler = new LabelNode();
    for (int i = covered.nextSetBit(0); i >= 0; i = covered.nextSetBit(covered.nextClearBit(i))) {
      code.method.tryCatchBlocks.add(new TryCatchBlockNode(spot(i).start, spot(covered.nextClearBit(i)).start, handler, null));
    }
    handlers.add(handler);
    if (hasFrames) {
      Object[] locals = beforeSuper ? new Object[] {Opcodes.UNINITIALIZED_THIS} : new Object[0];
      handlers.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    }
    append(calls, handlers);
    handlers.add(new InsnNode(Opcodes.ATHROW));
  }

  /** Puts the calls in order, and passes on to the next instruction those that would stop the method being compiled. */
  private void settle(int index, Spot spot) {
    if (!code.isJoin(index)) {
      spot.always.addAll(spot.fallThrough);
      spot.fallThrough.clear();
    }
    boolean passable = code.isTrivial(index) || code.opcode(index) == Opcodes.MONITOREXIT;
    if (!spot.always.isEmpty() && passable && !code.ranges.isEmpty() && !monitors().allowsCallAt(index)) {
      spot(index + 1).fallThrough.addAll(spot.always);
      spot.always.clear();
    }
  }

  private void insert(int index, Spot spot, Map<Object, Object> movedLabels) {
    InsnList instructions = code.method.instructions;
    AbstractInsnNode instruction = code.at(index);
    InsnList head = new InsnList();
    if (index == 0 && code.line(0) > 0) {
      // Stack traces of a thread that waits to enter a synchronized method show the line of its first byte.
      LabelNode first = new LabelNode();
      head.add(first);
      head.add(new LineNumberNode(code.line(0), first));
    }
    append(spot.opening, head);
    head.add(spot.start);
    append(spot.fallThrough, head);
    if (!spot.forward.isEmpty()) {
      redirectForwardJumps(index, head);
      append(spot.forward, head);
    }
    InsnList tail = new InsnList();
    append(spot.always, tail);
    if (instruction.getOpcode() == Opcodes.NEW && tail.size() > 0) {
      // Frames name an unfinished object by the label of its NEW.
      LabelNode moved = new LabelNode();
      tail.add(moved);
      for (AbstractInsnNode node = instruction.getPrevious(); node != null && node.getOpcode() < 0; node = node.getPrevious()) {
        if (node instanceof LabelNode) {
          movedLabels.put(node, moved);
        }
      }
    }
    instructions.insertBefore(instruction, tail);
    if (index == 0) {
      instructions.insert(head);
    } else {
      instructions.insert(code.at(index - 1), head);
    }
  }

  private void redirectForwardJumps(int index, InsnList head) {
    LabelNode ahead = new LabelNode();
    boolean used = false;
    for (int i = 0; i < index; i++) {
      int[] targets = code.jumps(i);
      for (int choice = 0; choice < targets.length; choice++) {
        if (targets[choice] == index) {
          code.setJump(i, choice, ahead);
          used = true;
        }
      }
    }
    if (used) {
      head.add(ahead);
      FrameNode frame = code.frame(index);
      if (frame != null) {
        head.add(
            new FrameNode(Opcodes.F_NEW, frame.local.size(), frame.local.toArray(), frame.stack.size(), frame.stack.toArray()));
      }
    }
  }

  private static void append(List<Hook.Call> calls, InsnList instructions) {
    Collections.sort(calls);
    for (Hook.Call call : calls) {
      call.appendTo(instructions);
    }
  }
}
