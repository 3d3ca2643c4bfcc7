/**
 * Finds tables in Paimon's catalog, with their current options and access rules. It is internal to {@code table}, and
 * uses no other sub-package.
 */
package io.windrow.engine.table.catalog;
