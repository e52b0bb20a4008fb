/** The whatif command. It launches programs and prints reports; the other modules do the thinking. */
@NullMarked
package dev.whatif.cli;

import org.jspecify.annotations.NullMarked;
