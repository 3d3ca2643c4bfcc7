/**
 * The layout of a table of streams, and what its summaries say of each recording and topic. An import writes these, and
 * an alignment reads them. It may use {@code messages} and the ground packages.
 */
package io.windrow.engine.streams.catalog;
