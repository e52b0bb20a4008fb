/** Which program is running, and which of its classes are worth experiments. */
@NullMarked
package dev.whatif.runtime.internal.program;

import org.jspecify.annotations.NullMarked;
