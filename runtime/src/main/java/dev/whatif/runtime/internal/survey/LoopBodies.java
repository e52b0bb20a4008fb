package dev.whatif.runtime.internal.survey;

import dev.whatif.runtime.internal.context.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Softens safepoint bias. A compiled loop stops only where it jumps back, so a sample there stands for any of the loop's lines
 * and for the small methods inlined into them. Sharing it out evenly is a guess, but it makes them all candidates.
 */
final class LoopBodies {
  private static final int MAX_REMEMBERED = 1_000;
  /** Roughly HotSpot's limit for inlining hot methods, which is 325 bytes. */
  private static final int MAX_INLINED_INSTRUCTIONS = 200;
  private static final int MAX_LOOP_LINES = 32;

  /** A line of a loop, as the tops of the stacks that it may hide: itself, and each line inlined into it. */
  private record Line(List<List<Frame>> tops) {}

  private final Map<Frame, List<Line>> bodies = new HashMap<>();

  void addTo(Tally tally, List<Frame> stack, long nanos, Context context) {
    if (bodies.size() == MAX_REMEMBERED) {
      bodies.clear();
    }
    List<Line> lines = bodies.computeIfAbsent(stack.get(0), top -> bodyOf(top, tally));
    if (lines.isEmpty()) {
      tally.addCpu(stack, nanos, context);
    }
    for (Line line : lines) {
      for (List<Frame> top : line.tops()) {
        List<Frame> guess = new ArrayList<>(top);
        guess.addAll(stack.subList(1, stack.size()));
        tally.addCpu(guess, nanos / lines.size() / line.tops().size(), context);
      }
    }
  }

  private static List<Line> bodyOf(Frame top, Tally tally) {
    for (MethodNode method : methodsOf(top.className(), tally)) {
      if (!method.name.equals(top.method())) {
        continue;
      }
      int[] lines = linesOf(method);
      for (int end = 0; end < lines.length; end++) {
        int start = method.instructions.get(end) instanceof JumpInsnNode jump ? method.instructions.indexOf(jump.label) : end;
        if (start < end && lines[end] == top.line()) {
          return expand(top, method, start, end, tally);
        }
      }
    }
    return List.of();
  }

  private static List<Line> expand(Frame top, MethodNode method, int start, int end, Tally tally) {
    int[] lines = linesOf(method);
    Map<Integer, List<MethodInsnNode>> callsByLine = new TreeMap<>();
    for (int i = start; i <= end; i++) {
      AbstractInsnNode instruction = method.instructions.get(i);
      if (instruction.getOpcode() >= 0) {
        List<MethodInsnNode> calls = callsByLine.computeIfAbsent(lines[i], first -> new ArrayList<>());
        if (instruction instanceof MethodInsnNode call) {
          calls.add(call);
        }
      }
    }
    List<Line> body = new ArrayList<>();
    if (callsByLine.size() > 1 && callsByLine.size() <= MAX_LOOP_LINES) {
      callsByLine.forEach((line, calls) -> body.add(lineOf(new Frame(top.className(), top.method(), line), calls, tally)));
    }
    return body;
  }

  private static Line lineOf(Frame caller, List<MethodInsnNode> calls, Tally tally) {
    List<List<Frame>> tops = new ArrayList<>(List.of(List.of(caller)));
    for (MethodInsnNode call : calls) {
      String owner = call.owner.replace('/', '.');
      for (MethodNode callee : methodsOf(owner, tally)) {
        if (callee.name.equals(call.name) && callee.desc.equals(call.desc)
            && callee.instructions.size() <= MAX_INLINED_INSTRUCTIONS) {
          for (AbstractInsnNode instruction : callee.instructions) {
            if (instruction instanceof LineNumberNode number && number.getNext().getOpcode() != Opcodes.RETURN) {
              tops.add(List.of(new Frame(owner, callee.name, number.line), caller));
            }
          }
        }
      }
    }
    return new Line(tops);
  }

  static int[] linesOf(MethodNode method) {
    int[] lines = new int[method.instructions.size()];
    int line = 0;
    for (int i = 0; i < lines.length; i++) {
      line = method.instructions.get(i) instanceof LineNumberNode number ? number.line : line;
      lines[i] = line;
    }
    return lines;
  }

  private static List<MethodNode> methodsOf(String className, Tally tally) {
    return tally.isInScope(className) ? methodsOf(className) : List.of();
  }

  /** A plug-in starts the agent on a thread that sees the program's classes, and the agent's thread inherits that. */
  static List<MethodNode> methodsOf(String className) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (InputStream in = (loader == null ? ClassLoader.getSystemClassLoader() : loader)
        .getResourceAsStream(className.replace('.', '/').concat(".class"))) {
      ClassNode node = new ClassNode();
      if (in != null) {
        new ClassReader(in).accept(node, ClassReader.SKIP_FRAMES);
      }
      return node.methods;
    } catch (IOException | RuntimeException unreadable) {
      return List.of(); // The sample stays where it was taken.
    }
  }
}
