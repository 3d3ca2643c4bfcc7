/**
 * Arrays that are too large for the heap: writing, sorting and searching them in mapped files. Indexes are built from
 * these. It uses no other part of {@code temporal}.
 */
package io.windrow.engine.temporal.arrays;
