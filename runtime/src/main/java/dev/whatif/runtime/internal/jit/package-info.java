/** Hints for the JIT compiler. */
@NullMarked
package dev.whatif.runtime.internal.jit;

import org.jspecify.annotations.NullMarked;
