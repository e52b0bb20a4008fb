package dev.whatif;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Each call of this method is a {@link Region}. A call that throws is not counted as progress. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface InRegion {
  /** The region's name; by default the method's, as in {@code total}. */
  String value() default "";

  /** Constant attributes, each as {@code key=value}. */
  String[] attributes() default {};
}
