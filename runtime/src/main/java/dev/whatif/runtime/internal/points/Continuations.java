package dev.whatif.runtime.internal.points;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.agrona.UnsafeApi;

/** Reads the state of a Kotlin {@code suspend} function. */
public final class Continuations {
  private static final long NO_LABEL = -1;

  private static final ClassValue<Long> LABELS = new ClassValue<>() {
    @Override
    protected Long computeValue(Class<?> type) {
      Class<?> parent = type.getSuperclass();
      if (parent == null || !parent.getName().endsWith("ContinuationImpl")) {
        return NO_LABEL;
      }
      try {
        Field label = type.getDeclaredField("label");
        return label.getType() == int.class && !Modifier.isStatic(label.getModifiers()) ? UnsafeApi.objectFieldOffset(label)
            : NO_LABEL;
      } catch (NoSuchFieldException | LinkageError notAState) {
        return NO_LABEL;
      }
    }
  };

  private Continuations() {}

  /** Whether it is on its way back into its own function, perhaps through one that only forwards. Its label's sign says so. */
  public static boolean isResuming(Object continuation) {
    long label = LABELS.get(continuation.getClass());
    return label != NO_LABEL && UnsafeApi.getInt(continuation, label) < 0;
  }
}
