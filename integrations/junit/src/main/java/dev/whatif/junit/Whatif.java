package dev.whatif.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;

/**
 * Runs a test's body again and again under whatif, each pass a unit of progress, and publishes the report with the test. No other
 * test runs meanwhile. {@link Gains} asserts on the result.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@ExtendWith(WhatifExtension.class)
@ResourceLock(Resources.GLOBAL)
public @interface Whatif {
  /** For how long, as in {@code 30s} or {@code 2m}. */
  String duration() default "10s";

  /** The agent's options, as in {@code {"scope=com.acme", "mode=method"}}. */
  String[] options() default {};
}
