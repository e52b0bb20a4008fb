/** The output formats. */
@NullMarked
package dev.whatif.report;

import org.jspecify.annotations.NullMarked;
