/**
 * Turns a table of streams into rows, by a spec's {@code align}. Each source's messages are read once into a cached
 * {@code Track}, and {@link AlignedTable} computes its rows from those. It may use {@code catalog}, {@code messages},
 * {@code spec}, {@code kind} and the ground packages.
 */
package io.windrow.engine.streams.align;
