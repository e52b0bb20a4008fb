/** On whose behalf a thread works: its regions, its logical callers, and how they follow a task to another thread. */
@NullMarked
package dev.whatif.runtime.internal.context;

import org.jspecify.annotations.NullMarked;
