/** Events for the user's own flight recordings. */
@NullMarked
package dev.whatif.runtime.internal.trace;

import org.jspecify.annotations.NullMarked;
