/** Runs a JUnit test's body as a workload, and asserts on the gains. */
@NullMarked
package dev.whatif.junit;

import org.jspecify.annotations.NullMarked;
