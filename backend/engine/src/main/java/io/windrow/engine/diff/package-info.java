/**
 * Compares two versions: their specs, groups, edits and statistics. It works on values that the caller has already read, and
 * uses {@code kind}, {@code curation} and {@code stats} only for their records.
 */
package io.windrow.engine.diff;
