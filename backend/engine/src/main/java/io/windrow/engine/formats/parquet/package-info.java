/**
 * The format {@code parquet}, with the Parquet reader that other formats share and the writer that exports use. It
 * may use {@code contract}, {@code source} and {@code files}.
 */
package io.windrow.engine.formats.parquet;
