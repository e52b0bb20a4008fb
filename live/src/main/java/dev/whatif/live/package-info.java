/** What a running agent and the commands that watch it share: the registry's definitions, and the mapped file between them. */
@NullMarked
package dev.whatif.live;

import org.jspecify.annotations.NullMarked;
