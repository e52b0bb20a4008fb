/** A profiler for JMH's <code>-prof</code>. */
@NullMarked
package dev.whatif.jmh;

import org.jspecify.annotations.NullMarked;
