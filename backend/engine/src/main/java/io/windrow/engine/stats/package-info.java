/**
 * Computes the range, mean, standard deviation and quantiles of a version's columns, which trainers use to normalise
 * them. It knows no kind, and may use the contract in {@code kind}, {@code batch} and the packages below it.
 */
package io.windrow.engine.stats;
