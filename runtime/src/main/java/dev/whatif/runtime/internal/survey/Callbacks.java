package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.ClassOutline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The methods in scope that each target reaches through code out of scope, whose time is not the target's. */
final class Callbacks {
  static final int MAX_PAIRS = 20_000;

  /** Without the caller's outline, these count as called through an interface of the JDK. */
  private static final Set<String> COMMON_OVERRIDES = Set.of("accept", "apply", "applyAsDouble", "applyAsInt", "applyAsLong",
      "call", "close", "compare", "compareTo", "equals", "execute", "get", "getAsBoolean", "getAsDouble", "getAsInt", "getAsLong",
      "handle", "hasNext", "hashCode", "invoke", "iterator", "next", "read", "run", "test", "toString", "write");

  private final Map<String, ClassOutline> outlines;
  private final Map<Target, Set<Target>> byCaller = new HashMap<>();
  /** The methods that any class refers to. Some stacks leave out the hidden class that calls them. */
  private final Set<String> referenced = new HashSet<>();
  private int outlinesRead;
  private int pairs;

  Callbacks(Map<String, ClassOutline> outlines) {
    this.outlines = outlines;
  }

  /** Whether a method that a class in scope seems to call directly may have been reached by way of a type out of scope. */
  boolean mayBeOne(String callerClass, String method) {
    ClassOutline caller = outlines.get(callerClass);
    if (caller != null) {
      return !method.startsWith("<") && (!caller.calledInScope().contains(method) || isReferenced(method));
    }
    return method.contains("lambda$") || method.startsWith("$anonfun$") || COMMON_OVERRIDES.contains(method);
  }

  private boolean isReferenced(String method) {
    if (outlinesRead != outlines.size()) {
      outlinesRead = outlines.size();
      referenced.clear();
      outlines.values().forEach(outline -> referenced.addAll(outline.referenced()));
    }
    return referenced.contains(method);
  }

  void add(Target caller, Frame callee) {
    if (pairs == MAX_PAIRS) {
      return;
    }
    if (byCaller.computeIfAbsent(caller, first -> new HashSet<>()).add(new Target(callee.className(), callee.method(), 0))) {
      pairs++;
    }
  }

  Set<Target> of(Target caller) {
    return Set.copyOf(byCaller.getOrDefault(caller, Set.of()));
  }

  /** Those of all the method's lines. */
  Set<Target> ofMethod(Target method) {
    Set<Target> all = new HashSet<>();
    byCaller.forEach((caller, callees) -> all.addAll(caller.wholeMethod().equals(method) ? callees : Set.of()));
    return all;
  }
}
