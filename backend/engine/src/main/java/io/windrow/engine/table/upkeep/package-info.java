/**
 * Finds the files that a table's snapshots use, and removes the rest without harming a restored snapshot. It uses {@code
 * catalog} and {@code write}; callers outside {@code table} go through {@code TableUpkeep}.
 */
package io.windrow.engine.table.upkeep;
