/**
 * Reads and writes Paimon tables, and is the only part of the engine that calls Paimon's catalog, readers and writers.
 * Other packages use the classes here, and those of {@code convert} and {@code storage}; the remaining sub-packages are
 * internal. It may use {@code filter}, {@code media}, {@code value}, {@code job} and {@code error}.
 */
package io.windrow.engine.table;
