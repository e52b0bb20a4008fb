/** Finds the methods that look like a unit of work, for a program that has no progress point. */
@NullMarked
package dev.whatif.runtime.internal.suggest;

import org.jspecify.annotations.NullMarked;
