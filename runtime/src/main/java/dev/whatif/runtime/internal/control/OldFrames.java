package dev.whatif.runtime.internal.control;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Options;
import dev.whatif.profile.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Finds the calls that were running before the agent came and go on in their old code. HotSpot gives such a frame no
 * source file once its class has been transformed.
 */
final class OldFrames {
  private static final int MAX_NAMES = 12;

  private final Set<String> runningAtFirst = new HashSet<>();
  private final Set<String> found = new TreeSet<>();

  /** Call it before the loaded classes are transformed. */
  OldFrames(Options options, Predicate<String> scope) {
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
    String more = found.size() > MAX_NAMES ? " and " + (found.size() - MAX_NAMES) + " more" : "";
    return List.of("Out of reach, since these calls began before whatif attached and did not end: "
        + String.join(", ", found.stream().limit(MAX_NAMES).toList()) + more + ". What they call was reached, but their own"
        + " lines were not tried, and whatif saw none of their progress points, synchronized blocks or sleeps. If threads wait"
        + " for each other there, do not rely on the ranking: start the program under whatif.");
  }

  private static String methodOf(StackTraceElement frame) {
    return frame.getClassName() + "#" + frame.getMethodName();
  }
}
