/**
 * Translates between Windrow's columns and Paimon's schemas, in both directions. It is internal to {@code table}, and
 * may use {@code convert}.
 */
package io.windrow.engine.table.schema;
