/** Starts, steers, shows and ends the agent while the program runs. */
@NullMarked
package dev.whatif.runtime.internal.control;

import org.jspecify.annotations.NullMarked;
