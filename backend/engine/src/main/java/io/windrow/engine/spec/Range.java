package io.windrow.engine.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The values that a whole number in a spec may have, or the sizes that a list may have. Both ends are included. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface Range {
    long min() default Long.MIN_VALUE;

    long max() default Long.MAX_VALUE;

    /** False keeps the bounds out of OpenAPI, where a released document lacks them: adding one counts as a break. */
    boolean published() default true;
}
