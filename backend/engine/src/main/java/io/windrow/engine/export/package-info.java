/**
 * Writes a version as Arrow or Parquet files, as GluonTS series, or as a LeRobot folder. {@link Exporter} is the entry
 * point, for both the server and Spark. It reads samples through {@code version} and {@code kind}, and may use the file
 * writers of {@code batch} and {@code formats}, but no particular kind.
 */
package io.windrow.engine.export;
