/** The benchmarks. Each starts JVMs with and without whatif, and prints what it measured. */
@NullMarked
package dev.whatif.benchmarks;

import org.jspecify.annotations.NullMarked;
