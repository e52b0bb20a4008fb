package dev.whatif.runtime.internal.context;

import org.jspecify.annotations.Nullable;

/** On whose behalf a thread works. Immutable, and holds nothing of the program's. */
public final class Context {
  public static final Context NONE = new Context(null, 0, false, null);

  public final @Nullable RegionNode region;
  /** The methods on the logical stack, by their {@link Gates#bitOf bits}. */
  public final long calls;
  /** Whether the work is kept out of the experiments. */
  public final boolean excluded;
  /** Where the current task was submitted, if a survey sampled that. */
  public final @Nullable Origin origin;

  Context(@Nullable RegionNode region, long calls, boolean excluded, @Nullable Origin origin) {
    this.region = region;
    this.calls = calls;
    this.excluded = excluded;
    this.origin = origin;
  }

  public Context in(RegionNode inner) {
    return calls == 0 && !excluded && origin == null ? inner.alone : new Context(inner, calls, excluded, origin);
  }

  public Context calling(int bit) {
    long more = calls | 1L << bit;
    return more == calls ? this : new Context(region, more, excluded, origin);
  }

  public Context excluding() {
    return new Context(region, calls, true, origin);
  }

  public Context from(@Nullable Origin submitter) {
    if (submitter == origin) {
      return this;
    }
    boolean empty = submitter == null && region == null && calls == 0 && !excluded;
    return empty ? NONE : new Context(region, calls, excluded, submitter);
  }
}
