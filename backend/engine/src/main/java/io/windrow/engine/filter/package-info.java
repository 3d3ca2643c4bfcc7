/**
 * Parses the SQL conditions that users write in {@code where}, checks their types, and evaluates them on rows. It does
 * no I/O, and may use only JSqlParser, Paimon's types and {@code value}.
 */
package io.windrow.engine.filter;
