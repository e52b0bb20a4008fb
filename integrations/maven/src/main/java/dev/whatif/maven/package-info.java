/** The goals {@code whatif:run}, {@code whatif:prepare-agent} and {@code whatif:report}. */
@NullMarked
package dev.whatif.maven;

import org.jspecify.annotations.NullMarked;
