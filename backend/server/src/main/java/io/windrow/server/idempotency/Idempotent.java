package io.windrow.server.idempotency;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a POST that creates something. With an {@code Idempotency-Key} header the whole call runs in one
 * transaction that also stores its answer, and the same key and body get that answer again. The method
 * must therefore not wait for a job that it submits.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Idempotent {
    String HEADER = "Idempotency-Key";
}
