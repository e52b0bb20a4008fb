/** Decides when to survey and experiment, and measures the windows. */
@NullMarked
package dev.whatif.runtime.internal.experiment;

import org.jspecify.annotations.NullMarked;
