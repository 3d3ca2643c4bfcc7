/**
 * Understands the LeRobot tables that pypaimon writes, which keep task texts and robot metadata in companion tables. It
 * is internal to {@code table}, and may use {@code catalog} and {@code schema}.
 */
package io.windrow.engine.table.pypaimon;
