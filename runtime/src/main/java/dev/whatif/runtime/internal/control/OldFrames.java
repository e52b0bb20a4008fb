package dev.whatif.runtime.internal.control;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Options;
import dev.whatif.profile.Spec;
import dev.whatif.runtime.internal.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

  private final NavigableSet<String> runningAtFirst = new TreeSet<>();
  /** Those of them that take a monitor or wait on one. */
  private final Set<String> locking = new TreeSet<>();
  private final Set<String> found = new TreeSet<>();
  private final UnseenWaits waits;
  private volatile @Nullable StackTraceElement contended;

  /** Call it before the loaded classes are transformed. */
  OldFrames(Options options, Predicate<String> scope, Instrumentation instrumentation) {
    List<Spec> named = new ArrayList<>(options.progress());
    named.addAll(options.targets());
    for (LatencySpec latency : options.latency()) {
      named.add(latency.begin());
    }
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    for (StackTraceElement[] stack : stacks.values()) {
      for (StackTraceElement frame : stack) {
        String type = frame.getClassName();
        if (scope.test(type) || named.stream().anyMatch(spec -> spec.matchesClass(type, frame.getFileName()))) {
          runningAtFirst.add(methodOf(frame));
        }
      }
    }
    findLocking(instrumentation);
    List<Long> threads = stacks.entrySet().stream()
        .filter(each -> Stream.of(each.getValue()).anyMatch(frame -> locking.contains(methodOf(frame))))
        .map(each -> each.getKey().getId()).toList();
    waits = new UnseenWaits(threads, frame -> isOld(frame) && locking.contains(methodOf(frame)));
  }

  /** Call it several times a second from one thread, once the loaded classes are transformed. */
  void watchMonitors() {
    if (contended == null) {
      contended = waits.look();
    }
  }

  /** Throws, with a message for the user, if experiments would give a wrong ranking. */
  void checkMonitors() {
    StackTraceElement frame = contended;
    if (frame != null) {
      throw new IllegalStateException("threads keep waiting for a monitor in " + methodOf(frame) + ", a call that began before"
          + " whatif attached. It cannot see those waits, so a ranking could be wrong. Start the program under whatif or, if the"
          + " measured work never waits for those threads, add --exclude " + frame.getClassName() + ".");
    }
  }

  /** Takes each thread's innermost old frame. Those below it only wait for it to return. */
  void look() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        if (isOld(frame) && runningAtFirst.contains(methodOf(frame))) {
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
    Set<String> unseen = new TreeSet<>(found);
    unseen.retainAll(locking);
    return unseen.isEmpty() ? List.of(reach) : List.of(reach,
        "Do not rely on the ranking if threads contend for the monitors in " + list(unseen)
            + ": whatif could not see those waits. Start the program under whatif instead.");
  }

  private static String list(Set<String> methods) {
    return String.join(", ", methods.stream().limit(MAX_NAMES).toList())
        + (methods.size() > MAX_NAMES ? " and " + (methods.size() - MAX_NAMES) + " more" : "");
  }

  private void findLocking(Instrumentation instrumentation) {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String prefix = type.getName().concat("#");
      String next = runningAtFirst.ceiling(prefix);
      byte[] bytes = next != null && next.startsWith(prefix) ? Weaver.classFileOf(type) : null;
      if (bytes != null) {
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG);
        node.methods.stream().filter(OldFrames::locks).forEach(method -> locking.add(prefix.concat(method.name)));
      }
    }
    locking.retainAll(runningAtFirst);
  }

  private static boolean locks(MethodNode method) {
    return Stream.of(method.instructions.toArray()).anyMatch(
        step -> step.getOpcode() == Opcodes.MONITORENTER || (step instanceof MethodInsnNode call && call.name.equals("wait")));
  }

  private static boolean isOld(StackTraceElement frame) {
    return frame.getFileName() == null && frame.getLineNumber() > 0;
  }

  private static String methodOf(StackTraceElement frame) {
    return frame.getClassName() + "#" + frame.getMethodName();
  }
}
