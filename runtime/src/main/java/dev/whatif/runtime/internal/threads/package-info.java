/** Turns what the hooks report into each thread's virtual clock. */
@NullMarked
package dev.whatif.runtime.internal.threads;

import org.jspecify.annotations.NullMarked;
