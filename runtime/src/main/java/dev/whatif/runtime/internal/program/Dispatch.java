package dev.whatif.runtime.internal.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells whether a receiver's class has code in scope for the method of some name. A proxy, for one, has none. Thread-safe. */
public final class Dispatch implements BiPredicate<Class<?>, String> {
  private final Predicate<String> scope;
  private final Map<String, ClassOutline> outlines;
  /** The names of the type and its supertypes in scope. Only the JDK's classes are stored, which keep no agent loaded. */
  private final ClassValue<String[]> typesInScope = new ClassValue<>() {
    @Override
    protected String[] computeValue(Class<?> type) {
      List<String> names = new ArrayList<>();
      collect(type, names);
      return names.toArray(new String[0]);
    }
  };

  /** Both take binary class names. */
  public Dispatch(Predicate<String> scope, Map<String, ClassOutline> outlines) {
    this.scope = scope;
    this.outlines = outlines;
  }

  private void collect(@Nullable Class<?> type, List<String> names) {
    if (type != null && !names.contains(type.getName())) {
      if (scope.test(type.getName())) {
        names.add(type.getName());
      }
      collect(type.getSuperclass(), names);
      for (Class<?> each : type.getInterfaces()) {
        collect(each, names);
      }
    }
  }

  @Override
  public boolean test(Class<?> receiver, String method) {
    for (String name : typesInScope.get(receiver)) {
      ClassOutline outline = outlines.get(name);
      if (outline == null || outline.methodsWithCode().contains(method)) {
        return true;
      }
    }
    return false;
  }
}
