package dev.whatif.runtime.internal.boot;

import org.jspecify.annotations.Nullable;

/** What {@link WhatifContext} forwards to. It never throws. */
public interface WhatifContextListener {
  /** Takes one of {@link WhatifContext}'s events, whose constants say what the other arguments are. */
  @Nullable Object on(int event, @Nullable Object subject, @Nullable Object other, @Nullable Object scope, int value);
}
