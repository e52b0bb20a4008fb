/** Studies a JVM that runs tasks for a scheduler elsewhere, which gives the orders and keeps the profile. */
@NullMarked
package dev.whatif.runtime.internal.tasks;

import org.jspecify.annotations.NullMarked;
