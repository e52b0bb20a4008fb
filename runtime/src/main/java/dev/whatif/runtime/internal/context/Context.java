package dev.whatif.runtime.internal.context;

import org.jspecify.annotations.Nullable;

/** On whose behalf a thread works. Immutable, and holds nothing of the program's. */
public final class Context {
  public static final Context NONE = new Context(null, null, false, null);

  /** A set of methods, innermost first. */
  private record Calls(int method, @Nullable Calls outer) {}

  public final @Nullable RegionNode region;
  /** The followed methods on the logical stack, by their {@link Gates#idOf ids}. */
  private final @Nullable Calls calls;
  /** Whether the work is kept out of the experiments. */
  public final boolean excluded;
  /** Where the current task was submitted, if a survey sampled that. */
  public final @Nullable Origin origin;

  Context(RegionNode region) {
    this(region, null, false, null);
  }

  private Context(@Nullable RegionNode region, @Nullable Calls calls, boolean excluded, @Nullable Origin origin) {
    this.region = region;
    this.calls = calls;
    this.excluded = excluded;
    this.origin = origin;
  }

  public Context in(RegionNode inner) {
    return calls == null && !excluded && origin == null ? inner.alone : new Context(inner, calls, excluded, origin);
  }

  public Context calling(int method) {
    return isCalledBy(method) ? this : new Context(region, new Calls(method, calls), excluded, origin);
  }

  public boolean hasCalls() {
    return calls != null;
  }

  boolean isCalledBy(int method) {
    Calls call = calls;
    while (call != null && call.method() != method) {
      call = call.outer();
    }
    return call != null;
  }

  public Context excluding() {
    return new Context(region, calls, true, origin);
  }

  public Context from(@Nullable Origin submitter) {
    if (submitter == origin) {
      return this;
    }
    boolean empty = submitter == null && region == null && calls == null && !excluded;
    return empty ? NONE : new Context(region, calls, excluded, submitter);
  }
}
