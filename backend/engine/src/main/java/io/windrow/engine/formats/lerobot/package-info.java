/**
 * The format {@code lerobot}. An import reads the dataset's {@code folder}, checks every episode in a {@code
 * survey}, and then gives a row for each frame. It may use the packages below it, {@code contract}, {@code source}
 * and the Parquet reader.
 */
package io.windrow.engine.formats.lerobot;
