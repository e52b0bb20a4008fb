/** Tells whether runs are alike. docs/reports.md gives the rules. */
@NullMarked
package dev.whatif.analysis.internal.runs;

import org.jspecify.annotations.NullMarked;
