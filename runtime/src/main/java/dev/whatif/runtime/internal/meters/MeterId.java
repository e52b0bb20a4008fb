package dev.whatif.runtime.internal.meters;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A meter's name and tags. Micrometer is in the program's class loader, so they are read by reflection. */
final class MeterId {
  private record Api(Method id, Method name, Method tag, Method tags) {}

  private static final ClassValue<Api> APIS = new ClassValue<>() {
    @Override
    protected Api computeValue(Class<?> meter) {
      try {
        Method id = Class.forName("io.micrometer.core.instrument.Meter", false, meter.getClassLoader()).getMethod("getId");
        Class<?> type = id.getReturnType();
        return new Api(id, type.getMethod("getName"), type.getMethod("getTag", String.class), type.getMethod("getTags"));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  };

  private final Api api;
  private final Object id;

  MeterId(Object meter) throws ReflectiveOperationException {
    api = APIS.get(meter.getClass());
    id = api.id().invoke(meter);
  }

  String name() throws ReflectiveOperationException {
    return (String) api.name().invoke(id);
  }

  @Nullable String tag(String key) throws ReflectiveOperationException {
    return (String) api.tag().invoke(id, key);
  }

  /** As in {@code (status=200,uri=/cart)}. */
  String tags() throws ReflectiveOperationException {
    StringBuilder out = new StringBuilder();
    for (Object tag : (Iterable<?>) api.tags().invoke(id)) {
      Class<?> type = Class.forName("io.micrometer.core.instrument.Tag", false, id.getClass().getClassLoader());
      out.append(out.isEmpty() ? "" : ",").append(type.getMethod("getKey").invoke(tag)).append('=')
          .append(type.getMethod("getValue").invoke(tag));
    }
    return "(" + out + ")";
  }
}
