/** Numbered programs, one lesson each. Their first argument, if any, is how many seconds to run. */
@NullMarked
package dev.whatif.examples;

import org.jspecify.annotations.NullMarked;
