/** Micrometer's timers and counters as progress points. Loaded only if the options name one. */
@NullMarked
package dev.whatif.runtime.internal.meters;

import org.jspecify.annotations.NullMarked;
