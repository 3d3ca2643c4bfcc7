/**
 * Helps to plan a scan: which files a filter lets Paimon skip, and what the planned splits hold. It is internal to
 * {@code table}, and uses no other sub-package.
 */
package io.windrow.engine.table.read;
