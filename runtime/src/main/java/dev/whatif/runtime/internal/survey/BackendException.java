package dev.whatif.runtime.internal.survey;

import org.jspecify.annotations.Nullable;

/** A backend cannot work here. The message says why, in words for the user. */
public final class BackendException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  BackendException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
