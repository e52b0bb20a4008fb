/** The ordinary profile that finds candidates: sampling backends and their tally. */
@NullMarked
package dev.whatif.runtime.internal.survey;

import org.jspecify.annotations.NullMarked;
