package dev.whatif;

import org.jspecify.annotations.Nullable;

/**
 * A named stretch of work, which whatif can speed up as a whole, count or time. Regions nest, and tasks that are submitted
 * within one belong to it. Close it on the thread that entered it:
 *
 * <pre>{@code
 * try (Region region = Region.enter("pricing").with("cart", "large")) {
 *   price(cart);
 * }
 * }</pre>
 */
public final class Region implements AutoCloseable {
  private static final Region NONE = new Region(null);

  private final @Nullable Object scope;

  private Region(@Nullable Object scope) {
    this.scope = scope;
  }

  /** Enters a region within the current one. The name should be a constant; slashes in it nest further. */
  public static Region enter(String name) {
    return of(Bridge.enterRegion(name));
  }

  /** Until this is closed, the thread and the tasks that it submits are not paused, sped up, sampled or counted as progress. */
  public static Region exclude() {
    return of(Bridge.enterExclusion());
  }

  /** Makes a task run in the current regions and under the current callers. The JDK's own executors do not need this. */
  public static Runnable carry(Runnable task) {
    Object context = Bridge.captureContext();
    return context == null ? task : () -> {
      Object scope = Bridge.enterContext(context);
      try {
        task.run();
      } finally {
        Bridge.closeScope(scope, false);
      }
    };
  }

  private static Region of(@Nullable Object scope) {
    return scope == null ? NONE : new Region(scope);
  }

  /**
   * Gives this region, and those entered within it from now on, an attribute. A key should have few distinct values. The
   * value's {@code toString} is called only under the agent.
   */
  public Region with(String key, @Nullable Object value) {
    if (scope != null) {
      Bridge.setAttribute(scope, key, value);
    }
    return this;
  }

  /** Leaves the region, and any still open within it. Only the first {@code close} or {@link #cancel} counts. */
  @Override
  public void close() {
    if (scope != null) {
      Bridge.closeScope(scope, true);
    }
  }

  /** Leaves the region without counting it as progress, as for a request that failed. */
  public void cancel() {
    if (scope != null) {
      Bridge.closeScope(scope, false);
    }
  }
}
