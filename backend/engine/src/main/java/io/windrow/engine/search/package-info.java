/**
 * Finds the rows of a version that are nearest to a vector or a picture, exactly or through a JVector index. It keeps
 * vectors and indexes in {@code cache}. It may use {@code kind}, {@code order}, {@code batch} and the packages below
 * them, but no particular kind.
 */
package io.windrow.engine.search;
