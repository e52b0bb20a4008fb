/** The programs that the benchmarks profile. */
@NullMarked
package dev.whatif.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
