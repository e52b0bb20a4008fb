/** Marks progress for whatif. Without the agent, nothing here does anything. */
@NullMarked
package dev.whatif;

import org.jspecify.annotations.NullMarked;
