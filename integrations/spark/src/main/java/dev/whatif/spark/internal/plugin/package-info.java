/** All that touches Spark's API. */
@NullMarked
package dev.whatif.spark.internal.plugin;

import org.jspecify.annotations.NullMarked;
