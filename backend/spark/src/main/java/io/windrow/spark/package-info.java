/**
 * Runs an export or the statistics of a version as an Apache Spark job. {@link WindrowSpark} is the entry point and
 * uses Spark, while the other steps run in a separate class loader and use the engine. Only JDK types may pass between
 * the two.
 */
package io.windrow.spark;
