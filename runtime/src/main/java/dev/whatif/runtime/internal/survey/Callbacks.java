package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The methods in scope that each target reaches through code out of scope, whose time is not the target's. */
final class Callbacks {
  static final int MAX_PAIRS = 20_000;

  /** A stack does not show whose method a call named, so these count as called through an interface of the JDK. */
  private static final Set<String> COMMON_OVERRIDES = Set.of("accept", "apply", "applyAsDouble", "applyAsInt", "applyAsLong",
      "call", "close", "compare", "compareTo", "equals", "execute", "get", "getAsBoolean", "getAsDouble", "getAsInt", "getAsLong",
      "handle", "hasNext", "hashCode", "invoke", "iterator", "next", "read", "run", "test", "toString", "write");

  private final Map<Target, Set<Target>> byCaller = new HashMap<>();
  private int pairs;

  /** Whether a method that a frame in scope calls directly may have been named through a type out of scope. */
  static boolean mayBeOne(String method) {
    return method.contains("lambda$") || method.startsWith("$anonfun$") || COMMON_OVERRIDES.contains(method);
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
}
