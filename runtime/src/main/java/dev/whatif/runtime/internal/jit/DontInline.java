package dev.whatif.runtime.internal.jit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a method out of its callers' compiled code. The build renames this to the JDK's own annotation, which HotSpot obeys
 * only in classes of the JDK's loaders, such as the hooks.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface DontInline {}
