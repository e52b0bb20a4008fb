package dev.whatif.runtime.internal.control;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Options;
import dev.whatif.profile.Spec;
import dev.whatif.runtime.internal.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the calls that were running before the agent came and go on in their old code. HotSpot gives such a frame no
 * source file once its class has been transformed.
 */
final class OldFrames {
  private static final int MAX_NAMES = 12;

  private final Instrumentation instrumentation;
  private final Set<String> runningAtFirst = new HashSet<>();
  private final NavigableSet<String> found = new TreeSet<>();

  /** Call it before the loaded classes are transformed. */
  OldFrames(Options options, Predicate<String> scope, Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    List<Spec> named = new ArrayList<>(options.progress());
    named.addAll(options.targets());
    for (LatencySpec latency : options.latency()) {
      named.add(latency.begin());
    }
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        String type = frame.getClassName();
        if (scope.test(type) || named.stream().anyMatch(spec -> spec.matchesClass(type, frame.getFileName()))) {
          runningAtFirst.add(methodOf(frame));
        }
      }
    }
  }

  /** Takes each thread's innermost old frame. Those below it only wait for it to return. */
  void look() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        if (frame.getFileName() == null && frame.getLineNumber() > 0 && runningAtFirst.contains(methodOf(frame))) {
          found.add(methodOf(frame));
          break;
        }
      }
    }
  }

  List<String> notes() {
    look();
    if (found.isEmpty()) {
      return List.of();
    }
    String reach = "Out of reach, since these calls began before whatif attached and did not end: " + list(found) + ". What they"
        + " call was reached, but their own lines were not tried, and their own progress points and sleeps were not seen.";
    Set<String> locking = locking();
    return locking.isEmpty() ? List.of(reach) : List.of(reach,
        "Do not rely on the ranking if threads contend for the monitors in " + list(locking)
            + ": whatif could not see those waits. Start the program under whatif instead.");
  }

  private static String list(Set<String> methods) {
    return String.join(", ", methods.stream().limit(MAX_NAMES).toList())
        + (methods.size() > MAX_NAMES ? " and " + (methods.size() - MAX_NAMES) + " more" : "");
  }

  /** Those of the methods found that take a monitor or wait on one. */
  private Set<String> locking() {
    Set<String> locking = new TreeSet<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String prefix = type.getName().concat("#");
      String next = found.ceiling(prefix);
      byte[] bytes = next != null && next.startsWith(prefix) ? Weaver.classFileOf(type) : null;
      if (bytes != null) {
        ClassNode node = new ClassNode(OpenedClassReader.ASM_API);
        OpenedClassReader.of(bytes).accept(node, ClassReader.SKIP_DEBUG);
        node.methods.stream().filter(OldFrames::locks).forEach(method -> locking.add(prefix.concat(method.name)));
      }
    }
    locking.retainAll(found);
    return locking;
  }

  private static boolean locks(MethodNode method) {
    return Stream.of(method.instructions.toArray()).anyMatch(
        step -> step.getOpcode() == Opcodes.MONITORENTER || (step instanceof MethodInsnNode call && call.name.equals("wait")));
  }

  private static String methodOf(StackTraceElement frame) {
    return frame.getClassName() + "#" + frame.getMethodName();
  }
}
