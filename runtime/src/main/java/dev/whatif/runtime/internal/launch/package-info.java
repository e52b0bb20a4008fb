/** What the premain prepares before the runtime starts. */
@NullMarked
package dev.whatif.runtime.internal.launch;

import org.jspecify.annotations.NullMarked;
