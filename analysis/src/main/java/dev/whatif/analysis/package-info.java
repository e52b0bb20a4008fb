/** Turns a profile's entries into ranked impact curves, and chooses the next experiment. */
@NullMarked
package dev.whatif.analysis;

import org.jspecify.annotations.NullMarked;
