package io.windrow.engine.table;

/** What a write does to a table that exists. Every mode creates a table that does not. */
public enum WriteMode {
    /** Refuses it. */
    CREATE,
    /** Adds rows after its own. */
    APPEND,
    /** Replaces its rows and keeps its columns. */
    OVERWRITE
}
