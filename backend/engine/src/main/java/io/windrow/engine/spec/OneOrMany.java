package io.windrow.engine.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a list in a spec whose only item may be written without the brackets. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface OneOrMany {
    /** Which spelling OpenAPI describes. Both are always accepted, but a released schema must keep its type. */
    Form published() default Form.BOTH;

    enum Form {
        ONE,
        MANY,
        BOTH
    }
}
