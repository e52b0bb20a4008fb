/** The only classes that the program's code can see. */
@NullMarked
package dev.whatif.runtime.internal.boot;

import org.jspecify.annotations.NullMarked;
