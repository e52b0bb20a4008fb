/**
 * The delay arithmetic. Each thread has a virtual clock: real time less its <em>delay</em>. Its delay grows while it runs
 * the target, waits for another thread or a core, or pauses. Before it does anything that others can see, it pauses until no
 * thread's delay is greater.
 */
@NullMarked
package dev.whatif.speedup;

import org.jspecify.annotations.NullMarked;
