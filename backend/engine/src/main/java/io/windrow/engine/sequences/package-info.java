/**
 * The {@code sequences} kind: each sample is one row, or a piece of one, such as a tokenized document. A spec
 * filters, cuts and joins list columns, and a pin indexes the pieces. It uses {@code tokens} and the shared packages,
 * and no other kind.
 */
package io.windrow.engine.sequences;
