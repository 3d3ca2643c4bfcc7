/**
 * Lists and describes the warehouse's Paimon tables, shows their rows and edits their tags. It uses the engine's {@code
 * table} package, and stores nothing in PostgreSQL.
 */
package io.windrow.server.tables;
