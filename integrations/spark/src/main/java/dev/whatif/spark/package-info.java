/** Profiles Apache Spark jobs. */
@NullMarked
package dev.whatif.spark;

import org.jspecify.annotations.NullMarked;
