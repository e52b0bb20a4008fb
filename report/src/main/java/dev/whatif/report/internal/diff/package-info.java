/** Compares the profiles of two builds. */
@NullMarked
package dev.whatif.report.internal.diff;

import org.jspecify.annotations.NullMarked;
