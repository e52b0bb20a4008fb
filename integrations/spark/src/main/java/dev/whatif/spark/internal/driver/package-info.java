/** Schedules surveys and experiments, and writes the profile. Knows nothing of Spark's API. */
@NullMarked
package dev.whatif.spark.internal.driver;

import org.jspecify.annotations.NullMarked;
