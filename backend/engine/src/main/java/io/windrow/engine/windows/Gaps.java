package io.windrow.engine.windows;

import io.windrow.engine.spec.Doc;

@Doc("What becomes of a group with missing order values; by default error.")
public enum Gaps {
    ERROR,
    /** The group's rows count as consecutive. */
    IGNORE,
    /** Each unbroken stretch of rows is a group, under the same key. */
    SPLIT
}
