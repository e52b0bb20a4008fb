package dev.whatif.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Asserts what a {@link Whatif} test would gain if some code were faster by the largest speedup, by default 75%. It passes only
 * if the whole 95% interval is within the bounds. These are percentages as in the report: of more throughput, or of less latency.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Repeatable(Gains.All.class)
@ExtendWith(WhatifExtension.class)
public @interface Gains {
  /** A SPEC, such as {@code com.acme.Audit#log}. A method stands for all that it calls, too. */
  String target();

  double lessThan() default Double.POSITIVE_INFINITY;

  double moreThan() default Double.NEGATIVE_INFINITY;

  /** The progress point's name, if it is not the passes through the test's body. */
  String point() default "";

  /** Holds repeated assertions. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
  @ExtendWith(WhatifExtension.class)
  @interface All {
    Gains[] value();
  }
}
