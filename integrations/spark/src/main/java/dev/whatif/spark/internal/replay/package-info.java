/** Settles tasks' delays where stages end, by playing the scheduler's work again. */
@NullMarked
package dev.whatif.spark.internal.replay;

import org.jspecify.annotations.NullMarked;
