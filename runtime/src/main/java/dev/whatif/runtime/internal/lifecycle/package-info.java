/** Starts and ends the agent. */
@NullMarked
package dev.whatif.runtime.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
