package dev.whatif.runtime.internal.trace;

import dev.whatif.runtime.internal.context.RegionNode;
import org.jspecify.annotations.Nullable;

/** Where regions report to the flight recorder. Until one records them, that costs a read and loads none of its classes. */
public final class RegionTrace {
  static volatile boolean recording;

  private RegionTrace() {}

  /** What to pass to {@link #end}; null if nothing records. */
  public static @Nullable Object begin() {
    return recording ? Events.beginRegion() : null;
  }

  public static void end(@Nullable Object begun, @Nullable RegionNode region, boolean completed) {
    if (begun != null && region != null) {
      Events.endRegion(begun, region, completed);
    }
  }
}
