/** Reads the profiles of other causal profilers. */
@NullMarked
package dev.whatif.report.internal.importing;

import org.jspecify.annotations.NullMarked;
