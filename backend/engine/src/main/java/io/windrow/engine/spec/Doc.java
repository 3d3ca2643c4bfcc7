package io.windrow.engine.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What the API's OpenAPI document says about a spec record, one of its components, or an enum. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
public @interface Doc {
    String value() default "";

    /**
     * The name of the schema, and so of the generated clients' class. It defaults to the type's simple name. An enum
     * without this annotation, and a component without a name, are described in place.
     */
    String name() default "";
}
