/**
 * Rewrites classes to call the hooks. This code runs while classes load, the JDK's too, so it loads none of the program's
 * classes, computes no stack map frames, and keeps to loops and plain collections.
 */
@NullMarked
package dev.whatif.runtime.internal.weave;

import org.jspecify.annotations.NullMarked;
