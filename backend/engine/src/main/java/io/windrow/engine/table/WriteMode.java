package io.windrow.engine.table;

/** What a write does to a table that exists. Every mode creates a table that does not. */
public enum WriteMode {
    /** Fails if the table exists. */
    CREATE,
    /** Adds rows after the existing ones. */
    APPEND,
    /** Replaces the table's rows and keeps its columns. */
    OVERWRITE
}
