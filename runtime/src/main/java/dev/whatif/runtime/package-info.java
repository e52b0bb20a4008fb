/** The part of the agent that runs in its private class loader. */
@NullMarked
package dev.whatif.runtime;

import org.jspecify.annotations.NullMarked;
