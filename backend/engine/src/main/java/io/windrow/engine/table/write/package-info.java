/**
 * The safeguards and extras of a write: claiming a new table, committing at most once, refusing repeated frames, and
 * building indexes. It is internal to {@code table}, and may use {@code catalog}.
 */
package io.windrow.engine.table.write;
