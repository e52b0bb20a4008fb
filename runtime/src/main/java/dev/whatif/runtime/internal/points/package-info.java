/** Counts progress. */
@NullMarked
package dev.whatif.runtime.internal.points;

import org.jspecify.annotations.NullMarked;
