/**
 * Several JVMs on one host, profiled as one program. Each member surveys, probes and plans for its own code, and they take turns
 * to lead an experiment on the clock, the progress points and the meters that they share through a mapped file.
 */
@NullMarked
package dev.whatif.runtime.internal.group;

import org.jspecify.annotations.NullMarked;
