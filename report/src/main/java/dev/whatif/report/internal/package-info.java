/** Wording and layout that the formats share. */
@NullMarked
package dev.whatif.report.internal;

import org.jspecify.annotations.NullMarked;
