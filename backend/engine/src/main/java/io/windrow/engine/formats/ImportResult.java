package io.windrow.engine.formats;

/** The snapshot that an import made, and the number of rows that it added. */
public record ImportResult(String table, long snapshot, long rows) {}
