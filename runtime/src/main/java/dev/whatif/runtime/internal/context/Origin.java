package dev.whatif.runtime.internal.context;

import org.jspecify.annotations.Nullable;

/** The stack from which a task was submitted. It is only filled in here: the few that a sample lands in are read later. */
public final class Origin {
  private volatile @Nullable Throwable stack = new Throwable();
  private volatile @Nullable Origin earlier;

  Origin(@Nullable Origin earlier) {
    this.earlier = earlier;
  }

  /** Empty once its survey is over. */
  public StackTraceElement[] stack() {
    Throwable taken = stack;
    return taken == null ? new StackTraceElement[0] : taken.getStackTrace();
  }

  /** The origin of the task that submitted this one. */
  public @Nullable Origin earlier() {
    return earlier;
  }

  /** A stack keeps its classes alive. */
  void release() {
    stack = null;
    earlier = null;
  }
}
