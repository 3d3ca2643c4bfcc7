package io.windrow.engine.table;

/** The snapshot that a write made, and the number of rows that it added. */
public record WriteResult(long snapshot, long rows) {}
