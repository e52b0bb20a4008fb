/** Builds sample projects for the integrations' tests. */
@NullMarked
package dev.whatif.samples;

import org.jspecify.annotations.NullMarked;
