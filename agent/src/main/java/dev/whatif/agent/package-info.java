/** All of whatif that is on the program's class path. */
@NullMarked
package dev.whatif.agent;

import org.jspecify.annotations.NullMarked;
