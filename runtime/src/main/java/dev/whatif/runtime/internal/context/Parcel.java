package dev.whatif.runtime.internal.context;

import dev.whatif.runtime.internal.points.OpenSpans;
import org.jspecify.annotations.Nullable;

/**
 * What follows a task to the thread that runs it.
 *
 * @param span the open spans of {@code BEGIN..END} points
 */
public record Parcel(Context context, OpenSpans.@Nullable Span span) {
  public static final Parcel EMPTY = new Parcel(Context.NONE, null);
}
