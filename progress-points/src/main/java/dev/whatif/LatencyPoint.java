package dev.whatif;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Each call of this method is a span. A call that throws is not counted. */
@Documented
@Retention(RetentionPolicy.RUNTIME) // The JVM shows no others to an agent that attaches later.
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface LatencyPoint {
  /** The point's name; by default the method's, as in {@code com.acme.Cart#total}. */
  String value() default "";
}
