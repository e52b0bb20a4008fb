package dev.whatif.runtime.internal.points;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The classes of futures whose completion a hook sees. Libraries are often shaded, so they are known by how their names end. */
public enum FutureType {
  COMPLETABLE("java/util/concurrent/CompletableFuture"),
  TASK("java/util/concurrent/FutureTask"),
  FORK_JOIN("java/util/concurrent/ForkJoinTask"),
  NETTY("netty/util/concurrent/DefaultPromise"),
  GUAVA("common/util/concurrent/AbstractFuture", "common/util/concurrent/AbstractFutureState"),
  VERTX("vertx/core/impl/future/FutureImpl"),
  KOTLIN("kotlinx/coroutines/JobSupport");

  private static final List<FutureType> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> classes;

  FutureType(String... classes) {
    this.classes = List.of(classes);
  }

  /** The type that has the class of this internal name, if any does. */
  public static @Nullable FutureType of(String className) {
    for (FutureType type : ALL) {
      for (String ending : type.classes) {
        if (className.endsWith(ending)) {
          return type;
        }
      }
    }
    return null;
  }
}
