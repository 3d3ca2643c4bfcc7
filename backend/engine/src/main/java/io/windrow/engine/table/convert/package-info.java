/**
 * Decides which column types can hold the values of others, and converts rows between them without loss. Importers and
 * the table writer share it. It does no I/O and uses no other sub-package.
 */
package io.windrow.engine.table.convert;
