/** The estimator. docs/analysis.md explains it. */
@NullMarked
package dev.whatif.analysis.internal;

import org.jspecify.annotations.NullMarked;
